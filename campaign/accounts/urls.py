from django.urls import path

from campaign.accounts import views

urlpatterns = [
    path("account/", views.account_page, name="account"),
    path("account/sign-up/", views.sign_up, name="sign-up"),
    path("account/sign-in/", views.sign_in, name="sign-in"),
    path("account/sign-out/", views.sign_out, name="sign-out"),
]
