"""API fields. They read values through the same readers as the forms, in either language."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

import rules
from campaign.campaigns.models import Member
from campaign.campaigns.shortcuts import read_row
from campaign.core import parsers
from campaign.core.fields import MAX_TERMS, NAME_LENGTH, TERM_LENGTH, TEXT_LENGTH, check_count, check_terms
from campaign.core.text import plain, quote
from campaign.core.vocabulary import Terms, Vocabulary
from campaign.game import terrain
from campaign.game.dice import read_dice


class Worded:
    """The framework's own Hebrew has gaps, so the common messages are ours."""

    default_error_messages: ClassVar[Any] = {
        "required": _("This is needed."),
        "null": _("This cannot be null."),
        "blank": _("This is needed."),
        "not_a_list": _("Give a list."),
        "not_a_dict": _("Give a JSON object."),
    }


class Number(Worded, serializers.IntegerField):
    def __init__(self, allowed: range, **options: Any) -> None:
        super().__init__(min_value=allowed[0], max_value=allowed[-1], **{"required": False, **options})
        self.allowed = allowed

    def to_internal_value(self, data: Any) -> int:
        return parsers.read_number(data, self.allowed)


class Terrain(Number):
    def __init__(self, **options: Any) -> None:
        super().__init__(terrain.PERCENTS, **options | {"help_text": "0, or 10 to 50."})

    def to_internal_value(self, data: Any) -> int:
        return terrain.read_terrain(data)


class Id(Number):
    def __init__(self, **options: Any) -> None:
        super().__init__(parsers.IDS, **options)


class Related(Id):
    """An id, read as the one of the member's `rows` that it names."""

    def __init__(self, rows: Callable[[Member], QuerySet[Any]], **options: Any) -> None:
        super().__init__(**options)
        self.rows = rows

    def run_validation(self, *args: Any) -> Any:
        pk = super().run_validation(*args)
        return None if pk is None else read_row(pk, self.rows(self.context["member"]))


class YesNo(Worded, serializers.BooleanField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": False, **options})

    def to_internal_value(self, data: Any) -> bool:
        return parsers.read_yes_no(data)


class Word(Worded, serializers.ChoiceField):
    def __init__(self, vocabulary: Vocabulary[Any], **options: Any) -> None:
        super().__init__([str(key) for key in vocabulary], **{"required": False, **options})
        self.vocabulary = vocabulary

    def to_internal_value(self, data: Any) -> Any:
        return self.vocabulary.read(data)


class Text(Worded, serializers.CharField):
    default_error_messages = {
        "invalid": _("Give text."),
        "max_length": _("There can be at most {max_length} characters."),
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": False, "allow_blank": True, "max_length": TEXT_LENGTH, **options})

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, str):
            self.fail("invalid")
        text = super().to_internal_value(data).replace("\r\n", "\n")
        if not self.allow_blank and not plain(text):
            self.fail("blank")
        return text


class Name(Text):
    def __init__(self, *, required: bool = True, **options: Any) -> None:
        super().__init__(
            **{"required": required, "allow_blank": not required, "max_length": NAME_LENGTH, **options}
        )

    def to_internal_value(self, data: Any) -> Any:
        # A name is one line: a form could not send any other back.
        return super().to_internal_value(data).replace("\n", " ").replace("\r", " ")


class Term(Name):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=TERM_LENGTH, **options)

    def to_internal_value(self, data: Any) -> Any:
        name = plain(super().to_internal_value(data))
        check_terms([name])
        return name


@extend_schema_field({"type": "string", "example": "3d12"})
class Dice(Worded, serializers.Field):
    def to_internal_value(self, data: Any) -> rules.Dice:
        return read_dice(data)

    def to_representation(self, value: rules.Dice) -> str:
        return str(value)


class Power(serializers.FloatField):
    def to_representation(self, value: Any) -> Any:
        return int(value) if value.denominator == 1 else float(value)


class ListOf(Worded, serializers.ListField):
    def __init__(self, item: serializers.Field, limit: int = MAX_TERMS, **options: Any) -> None:
        super().__init__(child=item, max_length=limit, **{"required": False, **options})
        self.limit = limit

    def to_internal_value(self, data: Any) -> list[Any]:
        # Before the rows are read, so that a huge list is refused quickly.
        check_count(data if isinstance(data, list) else (), self.limit)
        return super().to_internal_value(data)


class Scores(Worded, serializers.DictField):
    """Numbers by name: attributes, or with `open_ended` any skills."""

    def __init__(
        self, names: Vocabulary[Any], allowed: range, *, open_ended: bool = False, removable: bool = False
    ) -> None:
        super().__init__(child=Number(allowed, allow_null=removable), required=False)
        self.names, self.allowed, self.open_ended = names, allowed, open_ended

    def run_child_validation(self, data: Mapping[str, Any]) -> dict[str, int]:
        check_terms(list(data))
        terms, scores = Terms(self.names), {}
        errors: dict[str, Any] = {}
        for typed, value in data.items():
            try:
                name = (
                    terms.learn(Term().run_validation(typed)) if self.open_ended else self.names.read(typed)
                )
                if name in scores:
                    raise ValidationError(_("“%(value)s” is given twice.") % {"value": quote(typed)})
                scores[name] = self.child.run_validation(value)
            except ValidationError as error:
                errors[typed] = error.messages
            except serializers.ValidationError as error:
                errors[typed] = error.detail
        if errors:
            raise serializers.ValidationError(errors)
        return scores


class Serializer(Worded, serializers.Serializer):
    """Refuses a key that it does not know: a misspelt one would otherwise pass as a default."""

    default_error_messages = {"invalid": _("Give a JSON object.")}

    def to_internal_value(self, data: Any) -> Any:
        unknown = [key for key in data if key not in self.fields] if isinstance(data, dict) else []
        if unknown:
            keys = Terms(Vocabulary({}), self.fields)
            raise serializers.ValidationError({key: [keys.unknown(key).message] for key in unknown[:20]})
        return super().to_internal_value(data)
