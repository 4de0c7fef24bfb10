from django.urls import path

from campaign.items import views

urlpatterns = [
    path("items/", views.item_list, name="items"),
    path("items/new/", views.edit_item, name="item-new"),
    path("items/<int:item_id>/", views.edit_item, name="item"),
    path("items/<int:item_id>/copy/", views.copy_item, name="item-copy"),
    path("items/<int:item_id>/delete/", views.delete_item, name="item-delete"),
]
