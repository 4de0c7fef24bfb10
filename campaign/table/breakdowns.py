"""A rating as a finished roll keeps it. Worded now in every language, since items may change later."""

from typing import Any

from django.conf import settings
from django.utils import translation

import rules
from campaign.campaigns.models import Campaign
from campaign.characters.display import ShownLine, show_rating
from campaign.characters.models import Character
from campaign.characters.sheets import sheet_of

# Far past any line that the site words. A campaign file may bring a longer one.
LONGEST = 500


def freeze(
    character: Character,
    campaign: Campaign,
    check: rules.Check,
    dice: rules.Dice,
    total: int,
    *,
    secrets: bool,
) -> dict[str, Any]:
    lines = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            sheet = sheet_of(character, campaign, secrets=secrets)
            rating = sheet.rate(check, dice, total)
            shown = show_rating(sheet.for_rules, check, dice, rating, warn=False)
            lines[language] = [frozen_line(line) for line in shown.lines]
    return {"rating": rating.value, "success": rating.success, "lines": lines}


def frozen_line(shown: ShownLine) -> dict[str, Any]:
    line = shown.line
    facts = {"kind": line.kind, "source": line.source, "value": line.value, "decisive": line.decisive}
    return facts | {
        "beaten_by": line.beaten_by and line.beaten_by.source,
        "label": shown.label,
        "note": shown.note,
    }


def thaw(breakdown: dict[str, Any], *, decisive: bool) -> list[ShownLine]:
    return [
        ShownLine(
            rules.Line(
                rules.LineKind(row["kind"]),
                row["source"][:LONGEST],
                row["value"],
                beaten_by=None if row["beaten_by"] is None else rules.Modifier(row["beaten_by"], 0),
                decisive=decisive and row["decisive"],
            ),
            row["label"][:LONGEST],
            row["note"][:LONGEST],
        )
        for row in breakdown["lines"].get(translation.get_language(), breakdown["lines"]["en"])
    ]
