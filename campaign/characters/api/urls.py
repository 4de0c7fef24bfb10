from django.urls import path

from campaign.api.routing import in_campaign, rows
from campaign.characters.api import belongings, calculators, characters, gear, proposals, ready_made

urlpatterns = [
    path("rules/odds/", calculators.Odds.as_view()),
    path("rules/rating/", calculators.Rating.as_view()),
    in_campaign(
        path("ready-made/", ready_made.ReadyMadeChecks.as_view()),
        path("ready-made/<slug:key>/", ready_made.ReadyMadeCheck.as_view()),
        path("skills/suggested/", ready_made.SuggestedSkills.as_view()),
        *rows("saved-conditions", belongings.SavedConditions),
        *rows("characters", characters.Characters),
        path("characters/<int:character_id>/rating/", characters.CharacterRating.as_view()),
        path("characters/<int:character_id>/proposed-skills/", proposals.AnswerProposal.as_view()),
        path("characters/<int:character_id>/count/", characters.Count.as_view()),
        path("characters/<int:character_id>/changes/", characters.CharacterChanges.as_view()),
        *rows("characters/<int:character_id>/conditions", belongings.Conditions),
        *rows("characters/<int:character_id>/inventory", gear.Inventory),
        path("characters/<int:character_id>/inventory/<int:lot_id>/hand-over/", gear.HandOver.as_view()),
        path("characters/<int:character_id>/inventory/<int:lot_id>/use/", gear.Use.as_view()),
        *rows("stash", gear.Stash),
        path("stash/<int:lot_id>/hand-over/", gear.HandOverFromStash.as_view()),
        path("companions/", gear.Party.as_view({"get": "list"})),
    ),
]
