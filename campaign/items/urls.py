from campaign.catalogues.entry_views import entry_urls
from campaign.items.forms import ItemForm

urlpatterns = entry_urls(ItemForm)
