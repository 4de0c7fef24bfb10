"""The site's base form, which can hold lists of rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, cast

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db.models import Model
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.core import widgets
from campaign.core.fields import WordField, WordsField, check_count
from campaign.core.models import fields_of
from campaign.core.vocabulary import Terms


class Renderer(TemplatesSetting):
    field_template_name = "components/field.html"
    form_template_name = "components/form.html"

    def render(self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None) -> str:
        if write := widgets.BY_TEMPLATE.get(template_name):
            return write(context["widget"])
        if template_name == self.field_template_name:
            context = context | _about(context["field"])
        return super().render(template_name, context, request)


def _about(field: forms.BoundField) -> dict[str, Any]:
    """A template is slow to look these up: it first tries each as one of the field's subwidgets."""
    return {
        "tick": field.widget_type in ("yesno", "checkbox"),
        "group": field.use_fieldset,
        "label": str(field.label),
        "target": field.id_for_label,
        "noted": bool(field.errors or field.help_text),
    }


@dataclass(frozen=True)
class Problem:
    field_id: str
    label: str
    message: str


class RowsField(forms.Field):
    """A list of small forms, which the page adds and removes. A row's inputs are `name-7-field`.

    Unlike a formset it has no counters to keep in step, so an address can hold it. `key` names the cells by
    which a merge knows a row again.
    """

    def __init__(
        self, row_form: "type[Form]", *, limit: int, key: Sequence[str] = (), **options: Any
    ) -> None:
        super().__init__(required=False, **options)
        self.row_form = row_form
        self.limit = limit
        self.key = key

    def get_bound_field(self, form: forms.BaseForm, field_name: str) -> "BoundRows":
        return BoundRows(form, self, field_name)


class BoundRows(forms.BoundField):
    field: RowsField
    form: "Form"

    def _row(self, index: object, **options: Any) -> "Form":
        prefix = f"{self.html_name}-{index}"
        return self.field.row_form(prefix=prefix, **options, **self.form.row_options())

    @cached_property
    def rows(self) -> "list[Form]":
        if not self.form.is_bound:
            return [self._row(index, initial=row) for index, row in enumerate(self.initial or ())]
        pattern = re.compile(rf"{re.escape(self.html_name)}-(\d{{1,6}})-")
        indexes = dict.fromkeys(match[1] for key in self.form.data if (match := pattern.match(key)))
        rows = (self._row(index, data=self.form.data) for index in list(indexes)[: self.field.limit + 2])
        return [row for row in rows if not row.is_blank()]

    def row_showing(self, values: dict[str, Any]) -> "Form":
        return self._row("shown", initial=values)

    @property
    def pattern(self) -> "Form":
        """The row that the page copies to add one."""
        return self._row("__index__")

    @property
    def spare(self) -> "Form":
        """An empty row, for a browser with no scripts."""
        return self._row(max((int(str(row.prefix).rsplit("-")[-1]) for row in self.rows), default=-1) + 1)

    def cleaned(self) -> list[dict[str, Any]]:
        check_count(self.rows, self.field.limit)
        if any(row.errors for row in self.rows):
            raise ValidationError(_("A row needs correcting."), "rows")
        return [row.cleaned_data for row in self.rows]


class Form(forms.Form):
    # Our own messages, in the page's language, say what is missing.
    use_required_attribute = False

    def row_options(self) -> dict[str, Any]:
        """Further arguments for the forms of this form's rows."""
        return {}

    def offer(self, **known: Terms) -> None:
        """Gives each named field its choice of terms."""
        for name, terms in known.items():
            cast(WordsField | WordField, self.fields[name]).offer(terms)

    def choose(self, **choices: Sequence[tuple[int, str]]) -> None:
        """Gives each named field its choice of rows."""
        for name, rows in choices.items():
            cast(forms.ChoiceField, self.fields[name]).choices = rows

    def is_blank(self) -> bool:
        """Whether this form, as a row, was left as it came and should be passed over."""
        return not any(field.data and str(field.data) != str(field.initial) for field in self)

    def clean(self) -> dict[str, Any]:
        for field in self:
            if isinstance(field, BoundRows):
                try:
                    self.cleaned_data[field.name] = field.cleaned()
                except ValidationError as error:
                    self.add_error(field.name, error)
        if not self.errors:
            self.clean_together()
        return self.cleaned_data

    def clean_together(self) -> None:
        """Checks the fields against each other, once each is right by itself."""

    def require_valid(self) -> None:
        """For a one-tap action, which has no form to show its problems on."""
        if not self.is_valid():
            raise ValidationError([f"{it.label}: {it.message}".removeprefix(": ") for it in self.problems()])

    def label_of(self, name: str) -> str:
        return str(self[name].label)

    def problems(self) -> list[Problem]:
        """Every error with the name of its field, for a page that swaps the result and not the form."""
        return list(self._problems())

    def _problems(self) -> Iterator[Problem]:
        for name, errors in self.errors.as_data().items():
            if name == NON_FIELD_ERRORS:
                yield from (Problem("", "", message) for error in errors for message in error.messages)
                continue
            field = self[name]
            if isinstance(field, BoundRows) and errors[0].code == "rows":
                for place, row in enumerate(field.rows, start=1):
                    where = _("%(rows)s, row %(place)s") % {"rows": field.label, "place": place}
                    yield from (
                        Problem(it.field_id, f"{where}, {it.label}", it.message) for it in row.problems()
                    )
            else:
                label = self.label_of(name)
                yield from (
                    Problem(field.auto_id, label, message) for error in errors for message in error.messages
                )


@cache
def _model_fields(meta: type) -> dict[str, forms.Field]:
    django_form: Any = type("Fields", (forms.ModelForm,), {"Meta": meta})
    return dict(django_form.base_fields)


class ModelForm(Form):
    """Takes its fields from `Meta.model`. Unlike Django's, it leaves the row as it is: services write."""

    Meta: type

    def __init__(self, data: Any = None, *, instance: Model | None = None, **options: Any) -> None:
        self.base_fields = _model_fields(self.Meta) | self.base_fields  # type: ignore[misc]
        columns = [it for it in fields_of(type(instance)) if it.name in self.base_fields] if instance else []
        stored = {it.name: it.value_from_object(instance) for it in columns}  # type: ignore[arg-type]
        super().__init__(data, initial=stored | options.pop("initial", {}), **options)
