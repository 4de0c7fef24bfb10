from django.db.models import QuerySet

from campaign.campaigns.models import Member
from campaign.catalogues.access import entries
from campaign.items.models import Item

# A stored description may run to megabytes, and be held many times: rows that point at an item defer these.
DESCRIPTIONS = ("item__description", "item__description_en", "item__free_fields", "item__translations")


def items(member: Member) -> QuerySet[Item]:
    return entries(Item, member)
