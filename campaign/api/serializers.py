"""Serializers that take their fields from a model's."""

from typing import Any

from django.db import models
from rest_framework import serializers

from campaign.api import fields
from campaign.core import db
from campaign.game.terrain import TerrainField

_TEXTS = (models.CharField, models.TextField)


def _built(column: Any) -> tuple[type[serializers.Field], dict[str, Any]]:
    needed = {"required": not (column.blank or column.null or column.has_default())}
    nullable = {"allow_null": column.null}
    match column:
        case models.AutoField():
            return serializers.IntegerField, {"read_only": True}
        case models.ForeignKey():
            return fields.Id, needed | nullable
        case models.BooleanField():
            return fields.YesNo, nullable
        case db.NameField():
            return fields.Name, needed | {"allow_blank": column.blank, "max_length": column.max_length}
        case db.TextField():
            return fields.Text, {}
        case TerrainField():
            return fields.Terrain, {}
        case db.NumberField():
            return fields.Number, needed | nullable | {"allowed": column.allowed}
        case db.WordField():
            return fields.Word, needed | {"vocabulary": column.words}
        case db.WordsField():
            return fields.ListOf, needed | {"item": fields.Word(column.words)}
        case db.TermsField():
            return fields.ListOf, {"item": fields.Term()}
        case models.DateTimeField():
            return serializers.DateTimeField, {"read_only": True} | nullable
    raise TypeError(f"Declare {column} on its serializer.")


class ModelSerializer(fields.Serializer, serializers.ModelSerializer):
    """A model's help is for pages. `Meta.help_texts` holds what the API says of a field, in English."""

    def get_field_names(self, declared_fields: Any, info: Any) -> list[str]:
        # As in a ModelForm, a declared field need not be listed.
        named = getattr(self.Meta, "fields", None) or super().get_field_names(declared_fields, info)
        return list(dict.fromkeys([*named, *declared_fields]))

    def build_field(self, field_name: str, info: Any, model_class: Any, nested_depth: int) -> Any:
        column = model_class._meta.get_field(field_name)
        kind, options = _built(column)
        if field_name in getattr(self.Meta, "read_only_fields", ()) and isinstance(column, _TEXTS):
            kind, options = (
                serializers.CharField,
                {"allow_null": isinstance(column, db.WordField) and column.blank},
            )
        return kind, options | {"help_text": getattr(self.Meta, "help_texts", {}).get(field_name)}
