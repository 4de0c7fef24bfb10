from django.urls import path

from campaign.campaign_files import views

urlpatterns = [
    path("import/", views.import_campaign, name="campaign-import"),
    path("campaigns/<int:campaign_id>/export/", views.export_campaign, name="campaign-export"),
    path(
        "campaigns/<int:campaign_id>/characters/<int:character_id>/export/",
        views.export_sheet,
        name="sheet-export",
    ),
]
