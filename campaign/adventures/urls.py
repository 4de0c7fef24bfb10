from django.urls import include, path

from campaign.adventures.views import adventures, checks, copies, scenes, treasure

one_adventure = [
    path("", adventures.adventure_page, name="adventure"),
    path("print/", adventures.print_adventure, name="adventure-print"),
    path("archive/", adventures.archive, name="adventure-archive"),
    path("copy/", copies.copy_adventure, name="adventure-copy"),
    path("delete/", adventures.delete_adventure, name="adventure-delete"),
    path("scenes/", scenes.add_scene, name="scene-add"),
]

one_scene = [
    path("", scenes.scene_page, name="scene"),
    path("move/", scenes.move, name="scene-move"),
    path("encounter/", scenes.set_encounter, name="scene-encounter"),
    path("treasure/", treasure.of_scene, name="scene-treasure"),
    path("rest/", scenes.set_rest, name="scene-rest"),
    path("mark/", scenes.mark, name="scene-mark"),
    path("run/", scenes.acknowledge_run, name="scene-run"),
    path("checks/new/", checks.edit_check, name="scene-check-new"),
    path("copy/", copies.copy_scene, name="scene-copy"),
    path("delete/", scenes.delete_scene, name="scene-delete"),
]

urlpatterns = [
    path("adventures/", adventures.adventure_list, name="adventures"),
    path("adventures/<int:adventure_id>/", include(one_adventure)),
    path("adventures/scenes/<int:scene_id>/", include(one_scene)),
    path("adventures/treasure/<int:treasure_id>/", treasure.change, name="treasure"),
    path("adventures/treasure/<int:treasure_id>/give/", treasure.give, name="treasure-give"),
    path("items/<int:item_id>/", treasure.item_page, name="item"),
    path("adventures/checks/new/", checks.edit_check, name="check-new"),
    path("adventures/checks/<int:check_id>/", checks.edit_check, name="check"),
    path("adventures/checks/<int:check_id>/delete/", checks.delete_check, name="check-delete"),
    path("creatures/<int:creature_id>/checks/new/", checks.edit_check, name="creature-check-new"),
    path("creatures/<int:creature_id>/take-checks/", checks.take_checks, name="creature-take-checks"),
    path("encounters/<int:encounter_id>/print/", adventures.print_encounter, name="encounter-print"),
    path("encounters/<int:encounter_id>/scene/", scenes.beside_planner, name="encounter-scene"),
    path("encounters/<int:encounter_id>/copy/", copies.copy_encounter, name="encounter-copy"),
]
