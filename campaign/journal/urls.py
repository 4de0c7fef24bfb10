from django.urls import path

from campaign.journal import views

urlpatterns = [
    path("journal/", views.journal, name="journal"),
    path("journal/new/", views.new_page, name="journal-new"),
    path("journal/<int:page_id>/", views.read_page, name="page"),
    path("journal/<int:page_id>/edit/", views.edit_page, name="page-edit"),
    path("journal/<int:page_id>/delete/", views.delete_page, name="page-delete"),
]
