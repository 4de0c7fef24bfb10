"""One side of a clash, whole, as plain text."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.core.forms import BoundRows
from campaign.core.text import isolate, number


def shown(bound: forms.BoundField, value: Any) -> str:
    if isinstance(bound, BoundRows):
        return "\n".join(_row(bound.row_showing(row)) for row in value)
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    value = bound.field.prepare_value(value)
    if choices := getattr(bound.field, "choices", None):
        labels = {str(key): str(label) for key, label in choices}
        chosen = value if isinstance(value, list) else ["" if value is None else value]
        return ", ".join(labels.get(str(it), str(it)) for it in chosen)
    return "" if value is None else number(value) if isinstance(value, int) else str(value)


def _row(row: forms.BaseForm) -> str:
    cells = [it for it in row.visible_fields() if it.initial is not False and shown(it, it.initial)]
    return " · ".join(
        str(it.label) if it.initial is True else f"{it.label}: {isolate(shown(it, it.initial))}"
        for it in cells
    )
