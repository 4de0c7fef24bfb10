from django.urls import path

from campaign.api.routing import in_campaign, rows
from campaign.encounters.api import calculators, encounters, fixes, generator

urlpatterns = [
    path("rules/encounter/", calculators.Encounter.as_view()),
    path("rules/generate/", generator.Generate.as_view()),
    path("rules/fixes/", fixes.Fixes.as_view()),
    in_campaign(
        *rows("encounters", encounters.Encounters),
        path("encounters/<int:encounter_id>/generate/", generator.GenerateForEncounter.as_view()),
        path("encounters/<int:encounter_id>/fixes/", fixes.FixesForEncounter.as_view()),
    ),
]
