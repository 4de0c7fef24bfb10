from django.urls import path

from campaign.adventures.api import adventures, checks, copies, treasure
from campaign.api.routing import in_campaign, rows

urlpatterns = [
    in_campaign(
        *rows("adventures", adventures.Adventures),
        path("adventures/<int:adventure_id>/glance/", adventures.Glance.as_view()),
        path("adventures/<int:adventure_id>/copy/", copies.CopyAdventure.as_view()),
        *rows("adventures/<int:adventure_id>/scenes", adventures.Scenes),
        path("adventures/<int:adventure_id>/scenes/<int:scene_id>/copy/", copies.CopyScene.as_view()),
        *rows("adventures/<int:adventure_id>/scenes/<int:scene_id>/treasure", treasure.SceneTreasure),
        path(
            "adventures/<int:adventure_id>/scenes/<int:scene_id>/treasure/<int:treasure_id>/give/",
            treasure.GiveTreasure.as_view(),
        ),
        path("encounters/<int:encounter_id>/copy/", copies.CopyEncounter.as_view()),
        *rows("checks", checks.PreparedChecks),
        path("checks/<int:check_id>/dice/", checks.DiceFor.as_view()),
        path("creatures/<int:creature_id>/take-checks/", checks.TakeChecks.as_view()),
    )
]
