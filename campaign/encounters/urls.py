from django.urls import include, path

from campaign.encounters import views

one = [
    path("", views.planner, name="planner"),
    path("acknowledge/", views.acknowledge, name="acknowledge"),
    path("party/", views.use_campaign_party, name="encounter-party"),
    path("delete/", views.delete_encounter, name="encounter-delete"),
]

urlpatterns = [
    path("encounters/", views.encounter_list, name="encounters"),
    path("encounters/creatures/", views.find_creatures, name="find-creatures"),
    path("encounters/<int:encounter_id>/", include(one)),
]
