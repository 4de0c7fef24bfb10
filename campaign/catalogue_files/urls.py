from django.urls import path

from campaign.catalogue_files import views
from campaign.catalogue_files.columns import KINDS

urlpatterns = [
    path(f"{key}/{action}/", view, {"kind": kind}, name=f"{key}-{action}")
    for key, kind in KINDS.items()
    for action, view in (("import", views.import_entries), ("export", views.export_entries))
]
