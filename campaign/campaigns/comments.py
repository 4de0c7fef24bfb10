"""A player who may edit a text gets all of it, so a GM's comments are never stored in one."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.core.fields import TEXT_LENGTH
from campaign.core.markdown import comments, public


def added(old: str, new: str) -> list[str]:
    known = set(comments(old))
    return [it for it in comments(new) if it not in known]


def refusal() -> ValidationError:
    return ValidationError(_("A player edits this text, and would read a comment. Put it in the GM's notes."))


def moved_to_notes(changes: dict[str, Any], field: str, old: str, gm_notes: str) -> dict[str, Any]:
    """A GM's changes, with the comments that they add to `old` moved to the end of `gm_notes`."""
    if not added(old, changes.get(field, old)):
        return changes
    notes = changes.get("gm_notes", gm_notes)
    notes = "\n\n".join([notes, *(_opened(it) for it in comments(changes[field]))]).strip()
    if len(notes) > TEXT_LENGTH:
        raise refusal()
    return changes | {field: public(changes[field]), "gm_notes": notes}


def _opened(comment: str) -> str:
    """In the GM's notes it has nothing to hide from."""
    for start, end in (("%%", "%%"), ("<!--", "-->"), ("---", "---")):
        if comment.startswith(start):
            return comment.removeprefix(start).removesuffix(end).strip()
    return comment
