"""Form fields that read values as people write them."""

from collections.abc import Callable, Sized
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.core import parsers, widgets
from campaign.core.text import fold, plain
from campaign.core.vocabulary import Terms, Vocabulary

NAME_LENGTH = 100
TERM_LENGTH = 40
TEXT_LENGTH = 20_000
MAX_TERMS = 200


class Segments(forms.RadioSelect):
    """One choice out of a row of buttons."""

    template_name = widgets.CHIPS


class Chips(forms.CheckboxSelectMultiple):
    template_name = widgets.CHIPS


class ReadField(forms.Field):
    """A text box read by `reader`. Left empty where that is allowed, it gives `blank`."""

    def __init__(self, reader: Callable[[str], Any], *, blank: Any = None, **options: Any) -> None:
        super().__init__(**options)
        self.reader = reader
        self.blank = blank

    def to_python(self, value: Any) -> Any:
        text = "" if value is None else plain(str(value))
        return self.reader(text) if text else None if self.required else self.blank


class NumberField(ReadField):
    """Not an HTML number field, which would refuse `4-`."""

    def __init__(self, allowed: range, *, blank: int | None = 0, **options: Any) -> None:
        self.allowed = allowed
        options.setdefault("reader", lambda text: parsers.read_number(text, allowed))
        super().__init__(blank=blank, **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        attrs = {"class": "number", "dir": "ltr", "autocomplete": "off"}
        # A phone's numeric keypad has no minus sign.
        return attrs if self.allowed[0] < 0 else {**attrs, "inputmode": "numeric"}


class YesNoInput(forms.CheckboxInput):
    def __init__(self) -> None:
        super().__init__(check_test=self._ticked)

    @staticmethod
    def _ticked(value: object) -> bool:
        try:
            return value is not None and parsers.read_yes_no(value)
        except ValidationError:
            return False

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return data.get(name, False)

    def format_value(self, value: Any) -> None:
        return None


class YesNoField(ReadField):
    widget = YesNoInput

    def __init__(self, **options: Any) -> None:
        super().__init__(parsers.read_yes_no, blank=False, **{"required": False, **options})


class WordField(forms.ChoiceField):
    """One of a vocabulary's words. With `empty`, the label of a choice for none, it is optional."""

    def __init__(self, known: Vocabulary[Any] | Terms, *, empty: Any = None, **options: Any) -> None:
        super().__init__(**{"required": not empty, **options})
        self.empty = empty
        self.offer(known)

    def offer(self, known: Vocabulary[Any] | Terms) -> None:
        self.known = known
        self.choices = [("", self.empty), *known.choices] if self.empty else known.choices

    def to_python(self, value: Any) -> Any:
        return self.known.read(value) if value else None

    def prepare_value(self, value: Any) -> Any:
        return (value and self.known.find(value)) or value


class WordsField(forms.MultipleChoiceField):
    """Any number of a vocabulary's words, or of the terms that `offer` names later."""

    widget = Chips

    def __init__(self, vocabulary: Vocabulary[Any] | None = None, **options: Any) -> None:
        super().__init__(**{"required": False, **options})
        if vocabulary:
            self.offer(vocabulary)

    def offer(self, known: Vocabulary[Any] | Terms) -> None:
        self.known = known
        self.choices = known.choices

    def to_python(self, value: Any) -> list[str]:
        chosen = {self.known.read(word) for word in value or ()}
        return [str(word) for word in self.known if word in chosen]


class NamesField(forms.CharField):
    """Names with commas between them. One of `built_in` is shown translated, and kept as its key."""

    def __init__(self, built_in: Vocabulary[str] | None = None, **options: Any) -> None:
        super().__init__(**{"required": False, **options})
        self.built_in = built_in or Vocabulary({})

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(self.built_in.label, value)) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        names = parsers.read_names(super().clean(self.prepare_value(value)))
        check_terms(names)
        return list(Terms(self.built_in, names))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)


def check_count(values: Sized, limit: int, field: str | None = None) -> None:
    if len(values) > limit:
        message = _("There can be at most %(limit)s.") % {"limit": limit}
        raise ValidationError({field: message} if field else message)


def check_terms(names: list[str]) -> None:
    check_count(names, MAX_TERMS)
    if any(len(name) > TERM_LENGTH for name in names):
        raise ValidationError(_("Each name can have at most %(limit)s characters.") % {"limit": TERM_LENGTH})
    if not all(fold(name) for name in names):
        raise ValidationError(_("A name needs a letter or a digit."))


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": NAME_LENGTH, **options})

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        return text if plain(text) else ""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # No maxlength: a browser would cut pasted text without a word.
        return {"class": f"typed {widget.attrs.get('class', '')}".strip(), "autocomplete": "off"}


class TextField(NameField):
    def __init__(self, *, rows: int = 3, **options: Any) -> None:
        usual = {"required": False, "max_length": TEXT_LENGTH, "widget": forms.Textarea({"rows": rows})}
        super().__init__(**usual | options)

    def to_python(self, value: Any) -> str:
        return super().to_python(value).replace("\r\n", "\n")
