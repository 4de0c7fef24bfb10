from django.urls import path

from campaign.journal import showing_views, views

urlpatterns = [
    path("journal/", views.journal, name="journal"),
    path("journal/new/", views.new_page, name="journal-new"),
    path("journal/to-show/", showing_views.pages_to_show, name="pages-to-show"),
    path("journal/<int:page_id>/", views.read_page, name="page"),
    path("journal/<int:page_id>/edit/", views.edit_page, name="page-edit"),
    path("journal/<int:page_id>/delete/", views.delete_page, name="page-delete"),
    path("journal/<int:page_id>/show/", showing_views.show_page, name="page-show"),
    path("journal/<int:page_id>/known/", showing_views.set_known, name="page-known"),
    path("pictures/<int:picture_id>/show/", showing_views.show_picture, name="picture-show"),
    path("showings/<int:showing_id>/put-away/", showing_views.put_away, name="put-away"),
]
