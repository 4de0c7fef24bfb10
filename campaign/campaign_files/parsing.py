"""Bytes into a document that is whole: each value has its shape, and each link leads to a row."""

import codecs
import re
from collections import Counter
from datetime import datetime
from typing import Any, TypedDict

import msgspec
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

import rules
from campaign.campaign_files import shapes
from campaign.campaign_files.sections import (
    BY_MODEL,
    BY_NAME,
    CHARACTERS,
    PLAYER,
    ROLL_CALLS,
    SECTIONS,
    Section,
    Values,
)
from campaign.core.text import isolate, number
from campaign.encounters.assessment import encounter_of
from campaign.table.revealing import standing

_SECTIONS = {section.name: list[section.shape] for section in SECTIONS}  # type: ignore[name-defined]
Document = TypedDict("Document", {"campaign": shapes.Campaign, **_SECTIONS, "history": list[shapes.Change]})  # type: ignore[misc]


class _Head(msgspec.Struct):
    format: Any = None
    version: Any = None


def damaged(where: str) -> ValidationError:
    message = _("The file is damaged: %(where)s is missing or wrong. Nothing was imported.")
    return ValidationError(message % {"where": number(where)}, "damaged")


def read(content: bytes) -> Values:
    text = _in_utf8(content)
    _require_known_version(text)
    try:
        document = _plain(msgspec.json.decode(text, type=Document))
    except msgspec.ValidationError as error:
        raise damaged(_place_of(error)) from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _not_json(text, error) from error
    ids = {section: _ids(section, document[section.name]) for section in SECTIONS}
    for section in SECTIONS:
        for place, row in enumerate(document[section.name]):
            _check_links(section, row, ids, f"{section.name}[{place}]")
            _check_plan(section, row, f"{section.name}[{place}]")
    for place, change in enumerate(document["history"]):
        for index, edit in enumerate(change["edits"]):
            _check_edit(edit, f"history[{place}].edits[{index}]")
    return dict(document)


def _plain(value: Any) -> Any:
    """With the rules' words as text, which is how columns hold them."""
    return msgspec.to_builtins(value, builtin_types=[datetime])


def _in_utf8(content: bytes) -> bytes:
    """Notepad and PowerShell add a mark to the file, or save it as UTF-16."""
    if not content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.removeprefix(codecs.BOM_UTF8)
    try:
        return content.decode("utf-16").encode()
    except UnicodeError as error:
        raise _not_json(content, error) from error


def _not_json(text: bytes, error: Exception) -> ValidationError:
    if shapes.FORMAT.encode() not in text.replace(b"\0", b"") and not text.lstrip().startswith(b"{"):
        return _not_a_campaign()
    try:
        codecs.utf_8_decode(text, "strict", False)  # A cut may fall inside a letter.
    except UnicodeError:
        return ValidationError(_("The file has letters that are damaged, or are not in UTF-8."), "damaged")
    if byte := re.search(r"\(byte (\d+)\)", str(error)):
        message = _("The file is damaged at line %(line)s. Nothing was imported.")
        return ValidationError(message % {"line": text.count(b"\n", 0, int(byte[1])) + 1}, "damaged")
    return ValidationError(_("The file is damaged, or was cut short. Nothing was imported."), "damaged")


def _not_a_campaign() -> ValidationError:
    message = _("This is not an exported campaign. A GM makes one on the campaign's Settings page.")
    return ValidationError(message, "not_a_campaign")


def _require_known_version(text: bytes) -> None:
    try:
        head = msgspec.json.decode(text, type=_Head)
    except msgspec.ValidationError as error:
        raise _not_a_campaign() from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise _not_json(text, error) from error
    if head.format != shapes.FORMAT:
        raise _not_a_campaign()
    if type(head.version) is not int or head.version < 1:
        raise damaged("version")
    if head.version > shapes.VERSION:
        message = _(
            "The file is from a newer version of Melestra: it has format %(theirs)s, and this site reads "
            "up to %(ours)s. Upgrade the site first."
        )
        raise ValidationError(message % {"theirs": head.version, "ours": shapes.VERSION}, "newer")


def _place_of(error: msgspec.ValidationError, inside: str = "") -> str:
    """The place alone, since the library's own words are English."""
    path, key = (
        re.search(it, str(error)) for it in (r"`\$([^`]*)`$", r"^Object missing required field `(\w+)`")
    )
    return f"{inside}{path[1] if path else ''}{f'.{key[1]}' if key else ''}".removeprefix(".")


def _ids(section: Section, rows: list[Values]) -> set[int]:
    ids: set[int] = set()
    for place, row in enumerate(rows):
        if row["id"] in ids:
            raise damaged(f"{section.name}[{place}].id")
        ids.add(row["id"])
    together = Counter(row.get(section.parent) for row in rows)
    if section.most and max(together.values(), default=0) > section.most:
        message = _("The file has too many rows in “%(section)s”: the limit is %(limit)s.")
        raise ValidationError(message % {"section": isolate(section.name), "limit": f"{section.most:,}"})
    return ids


def _check_links(section: Section, row: Values, ids: dict[Section, set[int]], where: str) -> None:
    for key, model in section.links.items():
        if row.get(key) is not None and row[key] not in ids[BY_MODEL[model]]:
            raise damaged(f"{where}.{key}")
    if section is ROLL_CALLS and len(ids[CHARACTERS] & set(row["characters"])) < len(row["characters"]):
        raise damaged(f"{where}.characters")


def _check_plan(section: Section, values: Values, where: str) -> None:
    """What the database's constraints cannot see inside a fight."""
    if section.name != "fights":
        return
    if any(standing(foe) < 0 for foe in values.get("foes", ())):
        raise damaged(f"{where}.foes")
    try:
        encounter_of(values.get("plan", {}))
    except rules.RuleError as error:
        raise damaged(f"{where}.plan") from error


def _check_edit(edit: Values, where: str) -> None:
    section, before, after = BY_NAME[edit["section"]], edit["before"], edit["after"]
    known = section.keys | ({PLAYER: shapes.Id | None} if section is CHARACTERS else {})
    changed = before and before.keys() == after.keys()
    # A sheet is deleted for good, with its history.
    made_or_deleted = section is not CHARACTERS and {len(before), len(after)} == {0, len(known)}
    if not (changed or made_or_deleted) or (edit["character"] is None) != (section.name == "fights"):
        raise damaged(where)
    for side in ("before", "after"):
        for key, value in edit[side].items():
            if key not in known:
                raise damaged(f"{where}.{side}")
            try:
                edit[side][key] = _plain(msgspec.convert(value, known[key]))
            except msgspec.ValidationError as error:
                raise damaged(_place_of(error, f"{where}.{side}.{key}")) from error
        _check_plan(section, edit[side], f"{where}.{side}")
