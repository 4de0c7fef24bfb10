"""Finds the entries of a .po file that would show in English, or break when they are filled in."""

import io
import re

from babel.messages import Message
from babel.messages.pofile import read_po

# %(name)s, %s and {name}. A doubled sign is matched first, so that it starts none of them.
PLACEHOLDER = re.compile(r"%%|\{\{|%(?:\(\w+\))?[-+#0-9.]*[sdifr]|\{\w*(?:[!:][^{}]*)?\}")


def problems(po_text: str) -> list[str]:
    catalogue = read_po(io.BytesIO(po_text.encode()))
    found = ((_problem(message), _forms(message.id)[0]) for message in catalogue if message.id)
    return [f"{problem}: {text!r}" for problem, text in found if problem]


def _problem(message: Message) -> str | None:
    sources, translations = _forms(message.id), _forms(message.string)
    if not all(translations):
        return "untranslated"
    if message.fuzzy:
        return "fuzzy"
    wanted = _placeholders(sources[-1])
    *counted, general = map(_placeholders, translations)
    # The forms for one and for two may spell the number out.
    known = {*wanted, *_placeholders(sources[0])}
    if general != wanted or any(not known.issuperset(form) for form in counted):
        return "placeholders differ"
    # In a text that is filled in with %, any other % raises an error.
    if any(name[0] == "%" for name in known) and any("%" in PLACEHOLDER.sub("", t) for t in translations):
        return "a % must be written %%"
    return None


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or [""])


def _placeholders(text: str) -> list[str]:
    """A named one may be repeated; the others are counted."""
    found = [match for match in PLACEHOLDER.findall(text) if match not in ("%%", "{{")]
    named = {match for match in found if re.match(r"%\(|\{\w", match)}
    return sorted([*named, *(match for match in found if match not in named)])
