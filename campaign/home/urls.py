from django.urls import path

from campaign.home import calculators, guide, journal_tab, manifest, ready_made, terms, views
from campaign.home.campaign_home import campaign_home

urlpatterns = [
    path("", views.home, name="home"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("guide/", guide.guide, {"reader": "gm"}, name="guide"),
    path("guide/players/", guide.guide, {"reader": "player"}, name="player-guide"),
    path("rules/", views.rules_page, name="rules"),
    path("calculators/rating/", calculators.rating, name="rating-calculator"),
    path("calculators/encounter/", calculators.encounter, name="encounter-calculator"),
    path("campaigns/sample/", views.add_sample, name="campaign-sample"),
    path("campaigns/<int:campaign_id>/", campaign_home, name="campaign"),
    path("campaigns/<int:campaign_id>/party/", views.party, name="party"),
    path(
        "campaigns/<int:campaign_id>/characters/<int:character_id>/journal/",
        journal_tab.journal_tab,
        name="journal-tab",
    ),
    path("campaigns/<int:campaign_id>/members/", views.members, name="members"),
    path("campaigns/<int:campaign_id>/settings/terms/", terms.edit_terms, name="terms"),
    path(
        "campaigns/<int:campaign_id>/settings/terms/suggested/",
        ready_made.add_suggested,
        name="skill-suggested",
    ),
    path("campaigns/<int:campaign_id>/settings/ready-made/", ready_made.edit_ties, name="ready-made"),
]
