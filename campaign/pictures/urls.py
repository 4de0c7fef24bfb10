from django.urls import path

from campaign.pictures import views

urlpatterns = [
    path("pictures/", views.pictures, name="pictures"),
    path("pictures/add/", views.add, name="add-picture"),
    path("pictures/<int:picture_id>/", views.picture, name="picture"),
    path("pictures/<int:picture_id>/take-off/", views.move, name="take-picture-off"),
    path("pictures/<int:picture_id>/put-back/", views.move, {"back": True}, name="put-picture-back"),
    path("pictures/<int:picture_id>/delete/", views.delete, name="delete-picture"),
]
