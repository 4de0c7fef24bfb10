from django.urls import include, path

from campaign.characters.views import conditions, editing, inventory, saved_conditions, sheet

one = [
    path("rating/", sheet.rating, name="sheet-rating"),
    path("print/", sheet.print_sheet, name="sheet-print"),
    path("changes/", sheet.list_changes, name="sheet-changes"),
    path("state/", sheet.set_state, name="character-state"),
    path("count/", sheet.count, name="character-count"),
    path("proposed-skills/", editing.answer_proposal, name="skill-proposal"),
    path("edit/", editing.edit_character, name="character-edit"),
    path("delete/", editing.delete_character, name="character-delete"),
    path("give/", inventory.give, name="give"),
    path("inventory/", inventory.add, name="gear-add"),
    path("inventory/<int:lot_id>/", inventory.change, name="possession"),
    path("inventory/<int:lot_id>/description/", inventory.description, name="possession-description"),
    path("inventory/<int:lot_id>/take/", inventory.take, name="take"),
    path("inventory/<int:lot_id>/use/", inventory.use, name="use"),
    path("inventory/<int:lot_id>/hand-over/", inventory.hand_over, name="hand-over"),
    path("conditions/", conditions.add_from_book, name="condition-add"),
    path("conditions/new/", conditions.edit, name="condition-new"),
    path("conditions/<int:condition_id>/", conditions.edit, name="condition"),
    path("conditions/<int:condition_id>/hidden/", conditions.set_hidden, name="condition-hide"),
    path("conditions/<int:condition_id>/clear/", conditions.clear, name="condition-clear"),
]

stash = [
    path("", inventory.add, name="stash-add"),
    path("give/", inventory.give, name="stash-give"),
    path("<int:lot_id>/", inventory.change, name="stashed"),
    path("<int:lot_id>/description/", inventory.description, name="stashed-description"),
    path("<int:lot_id>/take/", inventory.take, name="stashed-take"),
    path("<int:lot_id>/hand-over/", inventory.hand_over, name="stashed-hand-over"),
]

urlpatterns = [
    path("stash/", include(stash)),
    path("items/<int:item_id>/give/", inventory.give_item, name="item-give"),
    path("saved-conditions/", saved_conditions.list_saved, name="saved-conditions"),
    path("saved-conditions/new/", saved_conditions.edit, name="saved-condition-new"),
    path("saved-conditions/<int:condition_id>/", saved_conditions.edit, name="saved-condition"),
    path(
        "saved-conditions/<int:condition_id>/delete/", saved_conditions.delete, name="saved-condition-delete"
    ),
    path("characters/new/", editing.edit_character, name="character-new"),
    path("characters/<int:character_id>/", include(one)),
]
