from django.urls import include, path

from campaign.campaigns import views
from campaign.campaigns.history import views as history_views

inside = [
    path("settings/", views.settings, name="settings"),
    path("delete/", views.delete_campaign, name="campaign-delete"),
    path("members/<int:member_id>/role/", views.set_role, name="member-role"),
    path("members/<int:member_id>/remove/", views.remove, name="member-remove"),
    path("invites/<int:invite_id>/revoke/", views.revoke, name="invite-revoke"),
    path("invites/<int:invite_id>/qr/", views.invite_qr, name="invite-qr"),
    path("changes/", history_views.of_campaign, name="changes"),
    path("changes/<int:change_id>/undo/", history_views.undo, name="undo"),
]

urlpatterns = [
    path("campaigns/new/", views.new_campaign, name="campaign-new"),
    path("campaigns/<int:campaign_id>/", include(inside)),
    path("account/delete/", views.delete_account, name="account-delete"),
    path("join/<slug:code>/", views.join, name="join"),
]
