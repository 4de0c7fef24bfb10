from django.apps import AppConfig


class Config(AppConfig):
    name = "campaign.catalogue_files"
    # Databases have its migration under this label.
    label = "transfer"
