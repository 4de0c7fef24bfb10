"""Model fields that hold a value's label and limits. Forms, the API, files and constraints derive theirs."""

from typing import Any

from django import forms
from django.contrib.postgres.fields import ArrayField
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.module_loading import import_string
from django.utils.text import capfirst

from campaign.core import fields
from campaign.core.vocabulary import Vocabulary

_STORED = ("base_field", "max_length", "null", "default", "unique")


class Field(models.Field):
    @property
    def stored_as(self) -> str:
        return f"django.db.models.{self.get_internal_type()}"

    def form_field(self, **options: Any) -> forms.Field:
        raise NotImplementedError

    def condition(self) -> models.Q | None:
        """What the database checks."""
        return None

    def formfield(self, *args: Any, **options: Any) -> forms.Field:
        usual = {
            "label": capfirst(self.verbose_name),
            "help_text": self.help_text,
            "required": not self.blank,
            "initial": self.get_default() if self.has_default() else None,
        }
        return self.form_field(**usual | options)

    def contribute_to_class(self, cls: type[models.Model], name: str, private_only: bool = False) -> None:
        super().contribute_to_class(cls, name, private_only)
        if not cls._meta.abstract and (condition := self.condition()):
            # Migrations see it only if the model's Meta has `constraints`, even an empty list.
            check = models.CheckConstraint(condition=condition, name=f"{cls._meta.db_table}_{name}")
            cls._meta.constraints = [*cls._meta.constraints, check]

    def deconstruct(self) -> Any:
        """As Django's own field, so that a new label needs no migration, and no migration imports these."""
        name, _path, _args, options = super().deconstruct()
        return name, self.stored_as, [], {key: options[key] for key in _STORED if key in options}

    def clone(self) -> Any:
        return import_string(self.stored_as)(**self.deconstruct()[-1])


class NameField(Field, models.CharField):
    def __init__(self, label: Any = None, *, max_length: int = fields.NAME_LENGTH, **options: Any) -> None:
        super().__init__(label, max_length=max_length, **options)

    def form_field(self, **options: Any) -> forms.Field:
        return fields.NameField(max_length=self.max_length, **options)


class TextField(Field, models.TextField):
    """The database does not check its length: older releases stored longer texts."""

    def __init__(self, label: Any = None, *, rows: int = 3, **options: Any) -> None:
        super().__init__(label, blank=True, **options)
        self.rows = rows

    def form_field(self, **options: Any) -> forms.Field:
        return fields.TextField(rows=self.rows, **options)


class YesNoField(Field, models.BooleanField):
    def __init__(self, label: Any = None, *, default: bool = False, **options: Any) -> None:
        super().__init__(label, default=default, blank=True, **options)

    def form_field(self, **options: Any) -> forms.Field:
        return fields.YesNoField(**options)


class NumberField(Field, models.SmallIntegerField):
    """A form may leave it empty if it can be null, or if its default is 0."""

    def __init__(self, label: Any = None, *, allowed: range, **options: Any) -> None:
        bounds = [MinValueValidator(allowed[0]), MaxValueValidator(allowed[-1])]
        blank = options.get("null") or options.get("default") == 0
        super().__init__(label, validators=bounds, blank=blank, **options)
        self.allowed = allowed

    def form_field(self, **options: Any) -> forms.Field:
        return fields.NumberField(self.allowed, **{"blank": None if self.null else 0} | options)

    def condition(self) -> models.Q:
        return models.Q((f"{self.name}__range", (self.allowed[0], self.allowed[-1])))


class LargeNumberField(NumberField):
    def get_internal_type(self) -> str:
        return "IntegerField"


class WordField(Field, models.CharField):
    """One word of a vocabulary, stored as its key."""

    def __init__(
        self, label: Any = None, *, words: Vocabulary[Any], max_length: int = 20, **options: Any
    ) -> None:
        if "default" in options:
            options["default"] = str(options["default"])
        super().__init__(label, choices=words.choices, max_length=max_length, **options)
        self.words = words

    def form_field(self, **options: Any) -> forms.Field:
        return fields.WordField(self.words, **{"widget": fields.Segments} | options)

    def condition(self) -> models.Q:
        return models.Q((f"{self.name}__in", [""] * self.blank + [str(key) for key in self.words]))


class TermsField(Field, ArrayField):
    """Any names. One that is among `words` is stored as its key."""

    stored_as = "django.contrib.postgres.fields.ArrayField"

    def __init__(self, label: Any = None, *, words: Vocabulary[Any] | None = None, **options: Any) -> None:
        term = models.CharField(max_length=fields.TERM_LENGTH)
        options.setdefault("default", list)
        super().__init__(base_field=term, verbose_name=label, blank=True, **options)
        self.words = words or Vocabulary({})

    def form_field(self, **options: Any) -> forms.Field:
        return fields.NamesField(self.words, **options)


class WordsField(TermsField):
    """Any number of a vocabulary's words."""

    def form_field(self, **options: Any) -> forms.Field:
        return fields.WordsField(self.words, **options)


def formfield(model: type[models.Model], name: str, **options: Any) -> Any:
    """One of the model's fields, for a form that is not that model's own."""
    return model._meta.get_field(name).formfield(**options)  # type: ignore[union-attr]
