from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.utils.translation import gettext_lazy as _

from campaign.api.document import Document
from campaign.api.reference import reference
from campaign.catalogue_files import admin_views
from campaign.core import views
from campaign.hosting.views import healthz

admin.site.site_header = admin.site.site_title = _("Melestra's catalogues")
admin.site.enable_nav_sidebar = False

inside_campaign = [
    path("", include("campaign.catalogues.urls")),
    path("", include("campaign.pictures.urls")),
    path("", include("campaign.items.urls")),
    path("", include("campaign.creatures.urls")),
    path("", include("campaign.characters.urls")),
    path("", include("campaign.encounters.urls")),
    path("", include("campaign.adventures.urls")),
    path("", include("campaign.journal.urls")),
    path("", include("campaign.table.urls")),
    path("", include("campaign.texts.urls")),
    path("", include("campaign.evenings.urls")),
    path("", include("campaign.catalogue_files.urls")),
]

api: list[URLPattern | URLResolver] = [
    path("schema/", Document.as_view(), name="schema"),
    path("", include("campaign.accounts.api")),
    path("", include("campaign.campaigns.api.urls")),
    path("", include("campaign.catalogues.api")),
    path("", include("campaign.pictures.api")),
    path("", include("campaign.items.api")),
    path("", include("campaign.creatures.api")),
    path("", include("campaign.characters.api.urls")),
    path("", include("campaign.encounters.api.urls")),
    path("", include("campaign.adventures.api.urls")),
    path("", include("campaign.journal.api")),
    path("", include("campaign.table.api.urls")),
    path("", include("campaign.texts.api")),
    path("", include("campaign.evenings.api")),
    path("", include("campaign.campaign_files.api")),
    path("", include("campaign.catalogue_files.api")),
]

urlpatterns = [
    path("healthz", healthz),
    path("", include("campaign.home.urls")),
    path("", include("campaign.accounts.urls")),
    path("", include("campaign.campaigns.urls")),
    path("", include("campaign.campaign_files.urls")),
    path("campaigns/<int:campaign_id>/", include(inside_campaign)),
    path("api/", reference, name="api-reference"),
    path("api/v1/", include(api)),
    path("admin/", ([*admin_views.urlpatterns, *admin.site.get_urls()], "admin", admin.site.name)),
]

handler400 = views.bad_request
handler403 = views.forbidden
handler404 = views.not_found
handler500 = views.server_error
