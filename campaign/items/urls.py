from campaign.catalogues.entry_views import entry_urls
from campaign.items.filters import ItemListFilters
from campaign.items.forms import ItemForm

urlpatterns = entry_urls(ItemForm, ItemListFilters)
