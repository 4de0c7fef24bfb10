from campaign.catalogues.entry_views import entry_urls
from campaign.creatures.forms import CreatureForm

urlpatterns = entry_urls(CreatureForm)
