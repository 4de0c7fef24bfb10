from django.urls import path

from campaign.texts import views

urlpatterns = [
    path("search/", views.search_page, name="search"),
    path("link-suggestions/", views.suggestions, name="link-suggestions"),
    path("texts/<slug:ref>/", views.peek, name="peek"),
    path("texts/<slug:ref>/versions/", views.list_versions, name="versions"),
    path("versions/<int:version_id>/restore/", views.restore, name="version-restore"),
]
