from django.urls import URLPattern, URLResolver, include, path

from campaign.table.views import (
    combatants,
    creatures,
    fights,
    outside,
    party,
    rolls,
    screen,
    sheet,
    showing,
    throws,
)

one_fight = [
    path("", fights.change, name="fight"),
    path("foes/", fights.reinforce, name="fight-reinforce"),
    path("mark/", fights.mark, name="fight-mark"),
    path("order/", fights.order, name="fight-order"),
    path("outside/", outside.set_conditions, name="fight-outside"),
    path("turn/", combatants.pass_turn, name="fight-turn"),
    path("sort/", combatants.sort, name="fight-sort"),
    path("combatants/<int:combatant_id>/", combatants.change, name="combatant"),
    path("combatants/<int:combatant_id>/count/", combatants.count, name="combatant-count"),
    path("combatants/<int:combatant_id>/condition/", combatants.condition, name="combatant-condition"),
    path("combatants/<int:combatant_id>/split/", combatants.split, name="combatant-split"),
    path("end/", fights.end, name="fight-end"),
]

at_table: list[URLPattern | URLResolver] = [
    path("", screen.table, name="table"),
    path("stage/", fights.set_stage, name="stage"),
    path("show/", showing.typed, name="text-show"),
    path("scenes/<int:scene_id>/show/", showing.read_aloud, name="scene-show"),
    path("items/", party.find_items, name="table-items"),
    path("everyone/", party.strike, name="strike-all"),
    path("characters/<int:character_id>/", party.strike, name="strike"),
    path("characters/<int:character_id>/roll/", rolls.roll_alone, name="roll-alone"),
    path("roll-calls/", rolls.call, name="call"),
    path("roll-calls/preview/", screen.preview, name="call-preview"),
    path("roll-calls/<int:call_id>/roll/", rolls.answer, name="call-answer"),
    path("roll-calls/<int:call_id>/cancel/", rolls.cancel, name="call-cancel"),
    path("roll-calls/<int:call_id>/consequence/", rolls.give_consequence, name="call-consequence"),
    path("roll-calls/<int:call_id>/dismiss/", rolls.dismiss, name="call-dismiss"),
    path("rolls/", rolls.roll_log, name="roll-log"),
    path("rolls/verdicts/", rolls.give_verdict, name="roll-verdicts"),
    path("rolls/<int:roll_id>/verdict/", rolls.give_verdict, name="roll-verdict"),
    path("rolls/<int:roll_id>/retry/", rolls.another_try, name="roll-retry"),
    path("creatures/<int:creature_id>/roll/", creatures.roll, name="creature-roll"),
    path("creature-rolls/<int:roll_id>/show/", creatures.show, name="creature-roll-show"),
    path("throws/", throws.throw, name="throw"),
    path("throws/<int:throw_id>/show/", throws.show, name="throw-show"),
    path("fights/", fights.past_fights, name="past-fights"),
    path("fights/start/", fights.start, name="fight-start"),
    path("fights/<int:fight_id>/", include(one_fight)),
]

urlpatterns = [
    path("characters/<int:character_id>/", sheet.sheet, name="sheet"),
    path("creatures/<int:creature_id>/", creatures.creature_page, name="creature"),
    path("table/", include(at_table)),
]
