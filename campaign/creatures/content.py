from typing import Annotated

from django.utils.translation import gettext_lazy as _

from campaign.campaigns.content import Search, Section, Texts
from campaign.catalogues import free_fields, texts
from campaign.catalogues.pictures import entry_pictures
from campaign.catalogues.services import change_entry
from campaign.core import shapes
from campaign.core.quotas import Quota
from campaign.creatures import access
from campaign.creatures.models import Creature
from campaign.game import free_rows, words
from rules import Attribute, limits


def _words(creature: Creature) -> list[str]:
    return [", ".join(creature.searched()[2:]), *texts.field_words(creature, creature.free_fields)]


SECTIONS = [
    Section(
        "creatures",
        Creature,
        quota=Quota(50_000, _("A campaign can have at most %(limit)s creatures.")),
        shapes={
            # Format 1 takes them at any length.
            "notes": str,
            "attributes": dict[Attribute, Annotated[int, shapes.within(limits.SCORE)]],
            **free_rows.SHAPES,
            "free_fields": shapes.rows(free_fields.EntryField, free_rows.MAX_FREE_ROWS),
            "translations": dict[str, str],
        },
        # The campaign's copies of them are in the file.
        left_out=("offered_checks",),
        wrong_key=free_fields.wrong_key,
        pictures=entry_pictures(access.creatures),
        search=Search("creature", _("Creature"), rank=50, detail=lambda it: words.TIERS.label(it.tier)),
        texts=Texts(
            access.creatures,
            secret=("notes", "notes_en"),
            linked=True,
            url=texts.url,
            names=texts.names,
            secret_words=_words,
            change=change_entry,
            card="creatures/peek.html",
        ),
    )
]
