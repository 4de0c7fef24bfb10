from django.urls import path

from campaign.catalogues import views

urlpatterns = [path("catalogues/", views.switch_catalogues, name="catalogues")]
