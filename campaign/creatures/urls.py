from campaign.catalogues.entry_views import entry_urls
from campaign.creatures.filters import CreatureListFilters
from campaign.creatures.forms import CreatureForm

# A creature's own page shows its checks and rolls, and so is the table's.
urlpatterns = entry_urls(CreatureForm, CreatureListFilters)
