from django.urls import path

from campaign.api.routing import in_campaign, rows
from campaign.campaigns.api import account_deletion, campaigns, changes, events

urlpatterns = [
    path("account/deletion/", account_deletion.Deletion.as_view()),
    path("invites/<slug:code>/", campaigns.Invitation.as_view()),
    path("invites/<slug:code>/accept/", campaigns.Accept.as_view()),
    *rows("campaigns", campaigns.Campaigns, key="campaign_id"),
    in_campaign(
        *rows("members", campaigns.Members, without=["post"]),
        *rows("invites", campaigns.Invites, without=["patch"]),
        path("changes/", changes.Changes.as_view()),
        path("changes/<int:change_id>/undo/", changes.Undo.as_view()),
        path("events/", events.Events.as_view(), name="events"),
    ),
]
