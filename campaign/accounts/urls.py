from django.urls import path

from campaign.accounts.views import account, auth, preferences, recovery

urlpatterns = [
    path("preferences/", preferences.preferences, name="preferences"),
    path("account/", account.account_page, name="account"),
    path("account/details/", account.details, name="account-details"),
    path("account/tokens/", account.tokens, name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", account.revoke_token, name="token-revoke"),
    path("account/sign-up/", auth.sign_up, name="sign-up"),
    path("account/sign-in/", auth.sign_in, name="sign-in"),
    path("account/sign-out/", auth.sign_out, name="sign-out"),
    path("account/forgot/", recovery.forgot, name="forgot"),
    path("account/reset/<slug:code>/", recovery.reset, name="reset"),
]
