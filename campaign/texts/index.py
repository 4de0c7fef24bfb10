"""The words and links of every row, kept where a search or a link finds them quickly."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Any
from zlib import crc32

from django.db.models import Model, QuerySet

from campaign.core.markdown import comments, public
from campaign.core.markdown.source import LINK, fingerprint, link_key, link_keys, unmarked
from campaign.core.text import fold
from campaign.texts import kinds
from campaign.texts.kinds import Kind
from campaign.texts.models import Wording

# Few enough to stay in the table's own row, beside words that Postgres compresses and moves out of it.
SIGNATURE_BITS = 4096
_BATCH = 200
_BARE = re.compile(r"(?:[^\W_]|[ :,.+/()]){1,200}")
_COLUMNS = ["name", "other_name", "name_typed_at", "signature", "links", "mentions"]


def bits_of(word: str) -> set[int]:
    """Those that are set in the signature of any row with this folded word, even inside a longer one."""
    return {crc32(word[at : at + 3].encode()) % SIGNATURE_BITS for at in range(len(word) - 2)}


@lru_cache(maxsize=16384)
def _mask(word: str) -> int:
    return sum(1 << bit for bit in bits_of(word))


def _signature(words: Iterable[str]) -> bytes:
    bits = 0
    for word in words:
        if len(word) > SIGNATURE_BITS:
            # Such a word would set most bits, slowly. A spare bit only has a search read the row.
            return b"\xff" * (SIGNATURE_BITS // 8)
        bits |= _mask(word) if len(word) < 40 else _mask.__wrapped__(word)
    return bits.to_bytes(SIGNATURE_BITS // 8, "little")


def names_of(kind: Kind, row: Any) -> list[str]:
    return list(kind.texts.names(row)) if kind.texts.names else [str(row)]


def _texts(kind: Kind, row: Any) -> list[tuple[str, bool]]:
    """All that it says beside its name, and whether a player who sees the row reads that."""
    texts = kind.texts
    return [
        *((getattr(row, it), it in texts.shared) for it in kind.fields),
        *((it, True) for it in (texts.words(row) if texts.words else ())),
        *((it, False) for it in (texts.secret_words(row) if texts.secret_words else ())),
    ]


def _hidden_in(text: str) -> list[str]:
    return [*comments(text), *(it[1] for it in LINK.finditer(text) if it[2])]


def passages(kind: Kind, row: Any, *, secrets: bool) -> list[str]:
    texts = [text for text, shared in _texts(kind, row) if text and (shared or secrets)]
    return [unmarked(public(it)) for it in texts] + [
        it for text in texts if secrets for it in _hidden_in(text)
    ]


def _words(texts: Iterable[str]) -> set[str]:
    return {word for typed in set(" ".join(texts).split()) for word in fold(typed).split()}


def wording_of(kind: Kind, row: Any) -> Wording:
    names = names_of(kind, row)
    texts = [it for it in _texts(kind, row) if it[0]]
    # An imported entry has dozens of short fields, with nothing in them to parse.
    bare = {it for it in texts if _BARE.fullmatch(it[0])}
    shared = _words([*names, *(text for text, is_shared in bare if is_shared)])
    secret = _words(text for text, is_shared in bare if not is_shared)
    mentions: list[list[Any]] = []
    for text, is_shared in (it for it in texts if it not in bare):
        shown = public(text)
        (shared if is_shared else secret).update(_words([unmarked(shown)]))
        secret |= _words(_hidden_in(text))
        if keys := link_keys(text):
            mark, open_keys = fingerprint(text), link_keys(shown) if is_shared else ()
            mentions += ([key, mark, key in open_keys] for key in sorted(keys))
    return Wording(
        campaign_id=kind.campaign_id(row),
        section=kind.name,
        row_id=row.pk,
        name=link_key(names[0]),
        other_name=link_key(names[-1] or names[0]),
        signature=_signature(shared | secret),
        links=sorted({it[0] for it in mentions}),
        mentions=mentions,
        shared_words=" ".join(sorted(shared)),
        secret_words=" ".join(sorted(secret - shared)),
    )


def store(wordings: Iterable[Wording]) -> None:
    waiting = iter(wordings)
    while batch := list(islice(waiting, _BATCH)):
        Wording.objects.bulk_create(
            batch,
            update_conflicts=True,
            unique_fields=["section", "row_id"],
            update_fields=["campaign", *_COLUMNS, "shared_words", "secret_words"],
        )


def add(rows: Iterable[Model]) -> None:
    """A bulk write does not go through `save`, and calls this itself."""
    known = kinds.by_model()
    store(wording_of(known[type(it)], it) for it in rows if type(it) in known)


def stored_rows(kind: Kind) -> QuerySet:
    parent = kind.section.owner.rpartition("__")[0]
    rows = kind.section.model._base_manager.all()
    return rows.select_related(parent) if parent else rows


def rebuild(campaign_id: int | None = None) -> None:
    """One campaign's, or everything."""
    for kind in kinds.by_model().values():
        rows = stored_rows(kind)
        add((rows.filter(**{kind.section.owner: campaign_id}) if campaign_id else rows).iterator(50))
