"""The file's keys, which are the models' columns. One that has a default may be missing."""

from functools import cache
from typing import Annotated, Any, Literal

import msgspec
from django.db.models import Model
from msgspec import UNSET, Meta

from campaign.campaigns.content import Section, sections
from campaign.campaigns.models import Campaign, Change
from campaign.catalogues.models import CatalogueEntry
from campaign.core import shapes
from campaign.core.models import fields_of
from campaign.pictures.models import Picture

# A new column or section leaves the version as it is. Only a change of meaning raises it.
FORMAT, VERSION = "melestra-campaign", 1
# Stands for a section that a file lacks.
MISSING = msgspec.Raw(b"[]")

CAMPAIGN = Section("campaign", Campaign)
# An account that is deleted leaves no name.
HISTORY = Section("history", Change, shapes={"username": Annotated[str, Meta(max_length=150)]})


def is_shared(model: type[Model]) -> bool:
    """Whether the site has rows of it too, which a file writes like the campaign's own."""
    return issubclass(model, CatalogueEntry)


def most_rows(section: Section) -> int | None:
    """For one parent."""
    if section.most_in_file or not section.quota:
        return section.most_in_file
    return section.quota.limit * (2 if is_shared(section.model) else 1)


@cache
def fields(section: Section, *, in_history: bool = False) -> dict[str, Any]:
    """A link out of the file, as to a member, is only in the history, where it stands for nobody."""
    omitted = ("id", "campaign", "search_text", *section.left_out)
    return {
        it.name: it
        for it in fields_of(section.model, many_to_many=not in_history)
        if it.name not in omitted and (in_history or not it.is_relation or it.related_model in sections())
    }


def _keys(section: Section, *, in_history: bool = False, partial: bool = False) -> list[Any]:
    return [
        (key, section.shapes.get(key) or shapes.of_field(it), *[UNSET] * (partial or shapes.is_optional(it)))
        for key, it in fields(section, in_history=in_history).items()
    ]


def _struct(name: str, keys: list[Any]) -> Any:
    # An unknown key is from a newer release, and passing over it would lose what it holds.
    return msgspec.defstruct(name, keys, kw_only=True, forbid_unknown_fields=True)


@cache
def row(section: Section) -> Any:
    keys = _keys(section)
    for key, (name, most) in section.nested.items():
        child: Any = section.model._meta.get_field(name).related_model
        keys.append((key, shapes.rows(shapes.of_model(child), most), UNSET))
    if section.model is Picture:
        keys.append(("content", bytes))
    if section is HISTORY:
        keys.append(("edits", Annotated[list[_edit()], Meta(min_length=1)]))  # type: ignore[misc]
    elif section is not CAMPAIGN:
        keys.append(("id", shapes.Id))
    return _struct(section.name, keys)


def _edit() -> Any:
    recorded = Literal[*(it.name for it in sections().values() if it.record)]  # type: ignore[valid-type]
    sides = [("before", dict[str, Any]), ("after", dict[str, Any])]
    return _struct(
        "edit", [("section", recorded), ("row", shapes.Id), ("character", shapes.Id | None, None), *sides]
    )


@cache
def side_of_edit(section: Section, *, whole: bool) -> Any:
    """A row that was made or deleted is there whole. Otherwise, only the columns that changed."""
    return _struct(section.name, _keys(section, in_history=True, partial=not whole))


def document() -> Any:
    """Each part stays unparsed, as a view of the file's bytes."""
    lists = [(it.name, msgspec.Raw, MISSING) for it in (*sections().values(), HISTORY)]
    head = [(key, msgspec.Raw, UNSET) for key in ("format", "version", "exported_at")]
    return _struct("document", [*head, (CAMPAIGN.name, msgspec.Raw), *lists])
