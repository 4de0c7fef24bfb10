from django.urls import path

from campaign.api.routing import in_campaign
from campaign.transfer.api import campaign_files, catalogue_files

urlpatterns = [
    path("import/", campaign_files.ImportCampaign.as_view()),
    in_campaign(
        path("export/", campaign_files.ExportCampaign.as_view()),
        path("characters/<int:character_id>/export/", campaign_files.ExportSheet.as_view()),
        path("items/import/", catalogue_files.ImportItems.as_view()),
        path("items/export/", catalogue_files.ExportItems.as_view()),
        path("creatures/import/", catalogue_files.ImportCreatures.as_view()),
        path("creatures/export/", catalogue_files.ExportCreatures.as_view()),
    ),
]
