import re

import pytest
from django import forms
from django.forms.renderers import DjangoTemplates
from django.utils.safestring import mark_safe
from django.utils.translation import gettext_lazy

from campaign.core import widgets
from campaign.core.forms import Renderer

MARKUP = "<b a='1'>\"&</b>"
ATTRS = {"id": "x", "title": MARKUP, "required": True, "disabled": False, "data-n": 0}
CHOICES = [("", gettext_lazy("Name")), (MARKUP, MARKUP), (MARKUP * 2, [(0, mark_safe("<i>0</i>")), (1, 1)])]
WIDGETS = [
    *(kind(ATTRS) for kind in (forms.TextInput, forms.HiddenInput, forms.CheckboxInput, forms.Textarea)),
    *(kind(ATTRS, CHOICES) for kind in (forms.Select, forms.SelectMultiple)),
    *(kind(ATTRS, CHOICES) for kind in (forms.RadioSelect, forms.CheckboxSelectMultiple)),
]


def tidy(markup):
    return markup if markup.startswith("<textarea") else re.sub(r">\s+", ">", markup)


def drawn(widget, value):
    """Each template's name with a context for it. Radio buttons and ticks are drawn one by one."""
    context = widget.get_context("field", value, None)["widget"]
    if not isinstance(widget, forms.RadioSelect):
        return [(widget.template_name, context)]
    return [
        (option["template_name"], option | {"wrap_label": wrap})
        for option in widget.subwidgets("field", value)
        for wrap in (True, False)
    ]


@pytest.mark.parametrize("value", [None, "", 0, True, MARKUP, "\ntext"])
@pytest.mark.parametrize("widget", WIDGETS, ids=lambda it: type(it).__name__)
def test_a_widget_is_written_as_djangos_template_would_write_it(widget, value):
    for name, context in drawn(widget, value):
        assert name in widgets.BY_TEMPLATE
        ours, djangos = (it.render(name, {"widget": context}) for it in (Renderer(), DjangoTemplates()))
        assert tidy(ours) == tidy(djangos)
