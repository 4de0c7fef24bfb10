from django.urls import path

from campaign.api.routing import in_campaign, rows
from campaign.table.api import combatants, creature_rolls, fights, party, roll_calls, roll_log, terms, throws

urlpatterns = [
    in_campaign(
        path("skills/rename/", terms.RenameSkill.as_view()),
        path("tags/rename/", terms.RenameTag.as_view()),
        path(
            "characters/<int:character_id>/rolls/",
            roll_calls.OwnRolls.as_view({"get": "list", "post": "create"}),
        ),
        *rows("roll-calls", roll_calls.RollCalls, without=["patch"]),
        path(
            "roll-calls/<int:call_id>/rolls/", roll_calls.CallRolls.as_view({"get": "list", "post": "create"})
        ),
        path("roll-calls/<int:call_id>/consequence/", roll_calls.GiveConsequence.as_view()),
        path("roll-calls/<int:call_id>/dismiss/", roll_calls.Dismiss.as_view()),
        *rows("rolls", roll_log.RollLog, without=["post", "patch", "delete"]),
        path("rolls/<int:roll_id>/verdict/", roll_log.Verdict.as_view()),
        path("rolls/<int:roll_id>/retry/", roll_log.Retry.as_view()),
        path("creatures/<int:creature_id>/rating/", creature_rolls.CreatureRating.as_view()),
        path("creatures/<int:creature_id>/rolls/", creature_rolls.RollForCreature.as_view()),
        *rows("creature-rolls", creature_rolls.CreatureRolls, without=["post", "delete"]),
        *rows("throws", throws.Throws, without=["delete"]),
        *rows("fights", fights.Fights),
        path("fights/<int:fight_id>/end/", fights.EndFight.as_view()),
        path("fights/<int:fight_id>/next-turn/", combatants.NextTurn.as_view()),
        path("fights/<int:fight_id>/sort/", combatants.Sort.as_view()),
        *rows("fights/<int:fight_id>/combatants", combatants.Combatants),
        path("fights/<int:fight_id>/combatants/<int:combatant_id>/count/", combatants.Count.as_view()),
        path("fights/<int:fight_id>/combatants/<int:combatant_id>/split/", combatants.Split.as_view()),
        path("table/", fights.Stage.as_view()),
        path("table/party/", party.Strike.as_view()),
    )
]
