from django.urls import path

from campaign.creatures import views

urlpatterns = [
    path("creatures/", views.bestiary, name="creatures"),
    path("creatures/new/", views.edit_creature, name="creature-new"),
    path("creatures/<int:creature_id>/", views.edit_creature, name="creature"),
    path("creatures/<int:creature_id>/copy/", views.copy_creature, name="creature-copy"),
    path("creatures/<int:creature_id>/delete/", views.delete_creature, name="creature-delete"),
]
