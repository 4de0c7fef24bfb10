"""Sets of words that are known by their key and by their name in either language."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cached_property
from typing import TYPE_CHECKING, Generic, TypeVar

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.core.text import fold, isolate, listed, plain, quote

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Key = TypeVar("Key", bound=str)


def _unknown(value: object, spellings: Mapping[str, str], known: Iterable[str]) -> ValidationError:
    facts = {"value": quote(value), "known": listed(known)}
    if near := get_close_matches(fold(str(value)[:60]), spellings, n=1):
        message = _("“%(value)s” is not known. Did you mean “%(likely)s”?")
        return ValidationError(message % {**facts, "likely": isolate(spellings[near[0]])}, "unknown")
    return ValidationError(_("“%(value)s” is not one of: %(known)s.") % facts, "unknown")


class Vocabulary(Generic[Key]):
    """A closed set of words. `also` holds further spellings, with commas between them."""

    def __init__(self, labels: "Mapping[Key, StrOrPromise]", also: Mapping[Key, str] | None = None) -> None:
        self.labels = labels
        self._also = also or {}
        self._by_language: dict[str | None, dict[Key, str]] = {}

    def __iter__(self) -> Iterator[Key]:
        return iter(self.labels)

    def __getitem__(self, key: Key) -> str:
        return self.translated()[key]

    def translated(self) -> Mapping[Key, str]:
        language = translation.get_language()
        if language not in self._by_language:
            self._by_language[language] = {key: str(label) for key, label in self.labels.items()}
        return self._by_language[language]

    def __deepcopy__(self, memo: object) -> "Vocabulary[Key]":
        return self

    @property
    def choices(self) -> "list[tuple[str, StrOrPromise]]":
        return [(str(key), label) for key, label in self.labels.items()]

    @cached_property
    def _spellings(self) -> dict[str, tuple[Key, str]]:
        pairs = [(key, name.strip()) for key, names in self._also.items() for name in names.split(",")]
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                pairs += [(key, self[key]) for key in self]
        pairs += [(key, str(key)) for key in self]
        return {fold(name): (key, name) for key, name in pairs}

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Every known spelling as it is written, by its folded form."""
        return {folded: name for folded, (_key, name) in self._spellings.items()}

    def find(self, value: object) -> Key | None:
        match = self._spellings.get(fold(str(value)))
        return match[0] if match else None

    def label(self, name: str) -> str:
        """One of these words in the reader's language; any other name as it is."""
        key = self.find(name)
        return name if key is None else self[key]

    def read(self, value: object) -> Key:
        if (key := self.find(value)) is None:
            raise _unknown(value, self.spellings, (self[key] for key in self))
        return key


class Terms:
    """An open set of names: each under one spelling, and a built-in one under its key."""

    def __init__(self, built_in: Vocabulary[str], names: Iterable[str] = ()) -> None:
        self._built_in = built_in
        self._names: dict[str, str] = {}
        for name in names:
            self.learn(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names.values())

    def learn(self, name: str) -> str:
        name = self._built_in.find(name) or plain(name)
        return self._names.setdefault(fold(name), name)

    def find(self, name: str) -> str | None:
        return self._names.get(fold(self._built_in.find(name) or name))

    def read(self, name: str) -> str:
        if (found := self.find(name)) is None:
            raise self.unknown(name)
        return found

    def unknown(self, name: str) -> ValidationError:
        labels = [self.label(known) for known in self]
        return _unknown(name, {fold(label): label for label in labels}, labels)

    def label(self, name: str) -> str:
        return self._built_in.label(name)

    @property
    def choices(self) -> list[tuple[str, str]]:
        return [(name, self.label(name)) for name in self]
