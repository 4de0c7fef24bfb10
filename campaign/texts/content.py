from campaign.campaigns.content import Section, Values
from campaign.core import shapes
from campaign.texts.kinds import by_name
from campaign.texts.models import KeptLink, Version


def _wrong_in_version(values: Values) -> str | None:
    kind = by_name().get(values["section"])
    if not (kind and kind.texts.change):
        return "section"
    return None if values["field"] in kind.fields else "field"


def _wrong_in_link(values: Values) -> str | None:
    return next((key for key in ("section", "target_section") if values[key] not in by_name()), None)


SECTIONS = [
    Section(
        "versions",
        Version,
        # An older release's text may be longer than a form takes.
        shapes={"row_id": shapes.Id, "text": str},
        any_links={"row_id": "section"},
        left_out=("typed_since",),
        wrong_key=_wrong_in_version,
    ),
    Section(
        "kept_links",
        KeptLink,
        shapes={"row_id": shapes.Id, "target_id": shapes.Id},
        any_links={"row_id": "section", "target_id": "target_section"},
        wrong_key=_wrong_in_link,
    ),
]
