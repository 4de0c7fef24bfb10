from collections.abc import Collection
from typing import Any

from django.urls import URLPattern, URLResolver, include, path

from campaign.api import (
    accounts,
    adventures,
    belongings,
    calculators,
    campaign_files,
    campaigns,
    catalogue_files,
    catalogues,
    changes,
    characters,
    checks,
    copies,
    document,
    encounters,
    events,
    fights,
    fixes,
    generator,
    party,
    roll_calls,
    roll_log,
    search,
    terms,
)
from campaign.api.base import Rows


def rows(
    prefix: str, view: type[Rows], *, key: str = "id", without: Collection[str] = ()
) -> list[URLPattern]:
    def actions(**by_method: str) -> Any:
        return {method: action for method, action in by_method.items() if method not in without}

    return [
        path(f"{prefix}/", view.as_view(actions(get="list", post="create"))),
        path(
            f"{prefix}/<int:{key}>/",
            view.as_view(actions(get="retrieve", patch="partial_update", delete="destroy")),
        ),
    ]


of_character = [
    path("rating/", characters.CharacterRating.as_view()),
    path("count/", characters.Count.as_view()),
    path("changes/", changes.CharacterChanges.as_view()),
    path("export/", campaign_files.ExportSheet.as_view()),
    path("rolls/", roll_calls.OwnRolls.as_view({"get": "list", "post": "create"})),
    *rows("conditions", belongings.Conditions),
    *rows("inventory", belongings.Inventory),
]

of_adventure = [
    path("glance/", adventures.Glance.as_view()),
    path("copy/", copies.CopyAdventure.as_view()),
    *rows("scenes", adventures.Scenes),
    path("scenes/<int:scene_id>/copy/", copies.CopyScene.as_view()),
]

of_campaign: list[URLPattern | URLResolver] = [
    *rows("members", campaigns.Members, without=["post"]),
    *rows("invites", campaigns.Invites, without=["patch"]),
    path("skills/rename/", terms.RenameSkill.as_view()),
    path("tags/rename/", terms.RenameTag.as_view()),
    *rows("characters", characters.Characters),
    path("characters/<int:character_id>/", include(of_character)),
    *rows("items", catalogues.Items),
    *rows("creatures", catalogues.Creatures),
    path("items/<int:item_id>/copy/", copies.CopyItem.as_view()),
    path("creatures/<int:creature_id>/copy/", copies.CopyCreature.as_view()),
    path("items/import/", catalogue_files.ImportItems.as_view()),
    path("items/export/", catalogue_files.ExportItems.as_view()),
    path("creatures/import/", catalogue_files.ImportCreatures.as_view()),
    path("creatures/export/", catalogue_files.ExportCreatures.as_view()),
    path("catalogues/", catalogue_files.Catalogues.as_view()),
    *rows("encounters", encounters.Encounters),
    path("encounters/<int:encounter_id>/copy/", copies.CopyEncounter.as_view()),
    path("encounters/<int:encounter_id>/generate/", generator.GenerateForEncounter.as_view()),
    path("encounters/<int:encounter_id>/fixes/", fixes.FixesForEncounter.as_view()),
    *rows("adventures", adventures.Adventures),
    path("adventures/<int:adventure_id>/", include(of_adventure)),
    *rows("checks", checks.PreparedChecks),
    path("checks/<int:check_id>/dice/", checks.DiceFor.as_view()),
    path("changes/", changes.Changes.as_view()),
    path("changes/<int:change_id>/undo/", changes.Undo.as_view()),
    path("events/", events.Events.as_view(), name="events"),
    *rows("roll-calls", roll_calls.RollCalls, without=["patch"]),
    path("roll-calls/<int:call_id>/rolls/", roll_calls.CallRolls.as_view({"get": "list", "post": "create"})),
    *rows("rolls", roll_log.RollLog, without=["post", "patch", "delete"]),
    path("rolls/<int:roll_id>/verdict/", roll_log.Verdict.as_view()),
    path("rolls/<int:roll_id>/retry/", roll_log.Retry.as_view()),
    *rows("fights", fights.Fights),
    path("fights/<int:fight_id>/end/", fights.EndFight.as_view()),
    path("table/", fights.Stage.as_view()),
    path("table/party/", party.Strike.as_view()),
    path("search/", search.Search.as_view()),
    path("export/", campaign_files.ExportCampaign.as_view()),
]

urlpatterns = [
    path("schema/", document.Document.as_view(), name="schema"),
    path("rules/odds/", calculators.Odds.as_view()),
    path("rules/rating/", calculators.Rating.as_view()),
    path("rules/encounter/", calculators.Encounter.as_view()),
    path("rules/generate/", generator.Generate.as_view()),
    path("rules/fixes/", fixes.Fixes.as_view()),
    path("me/", accounts.Me.as_view()),
    path("account/", accounts.Account.as_view()),
    path("account/password/", accounts.Password.as_view()),
    path("account/deletion/", accounts.Deletion.as_view()),
    *rows("tokens", accounts.Tokens, without=["patch"]),
    path("invites/<slug:code>/", campaigns.Invitation.as_view()),
    path("invites/<slug:code>/accept/", campaigns.Accept.as_view()),
    path("import/", campaign_files.ImportCampaign.as_view()),
    *rows("campaigns", campaigns.Campaigns, key="campaign_id"),
    path("campaigns/<int:campaign_id>/", include(of_campaign)),
]
