from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.campaigns.content import Search, Section, Texts
from campaign.campaigns.models import Member
from campaign.catalogues import free_fields, texts
from campaign.catalogues.pictures import entry_pictures
from campaign.catalogues.services import change_entry
from campaign.core import shapes
from campaign.core.quotas import Quota
from campaign.game.free_rows import MAX_FREE_ROWS
from campaign.items import access, terms
from campaign.items.effects import MAX_EFFECTS
from campaign.items.models import Item


def _url(member: Member, item: Item) -> str:
    if member.is_gm:
        return texts.url(member, item)
    held = vars(item)
    if not held["holder"]:
        return reverse("stashed-description", args=[member.campaign_id, held["known_id"]])
    return reverse("possession-description", args=[member.campaign_id, held["holder"], held["known_id"]])


def _words(item: Item) -> list[str]:
    shown = (it for it in item.free_fields if it.get(free_fields.FOR_PLAYERS))
    return [item.appearance, item.appearance_en, *texts.field_words(item, shown)]


SECTIONS = [
    Section(
        "items",
        Item,
        quota=Quota(50_000, _("A campaign can have at most %(limit)s items.")),
        shapes={
            # Format 1 takes these at any length.
            "description": str,
            "description_en": str,
            "free_fields": shapes.rows(free_fields.ItemField, MAX_FREE_ROWS),
            "translations": dict[str, str],
        },
        wrong_key=free_fields.wrong_key,
        after_switching=terms.after_switching,
        nested={"effects": ("effect_rows", MAX_EFFECTS)},
        pictures=entry_pictures(access.items),
        search=Search("item", _("Magic item"), rank=60, detail=lambda it: "; ".join(map(str, it.effects))),
        texts=Texts(
            access.known_items,
            shared=("description", "description_en"),
            linked=True,
            url=_url,
            names=texts.names,
            words=_words,
            secret_words=lambda it: texts.field_words(it, it.free_fields),
            change=change_entry,
            known_ids=True,
            card="items/peek.html",
        ),
    )
]
