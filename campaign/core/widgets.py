"""The common widgets, written out directly. As templates they would take a quarter of a page's time."""

from collections.abc import Callable, Mapping
from typing import Any

from campaign.core.formats import escaped

Widget = Mapping[str, Any]
CHIPS = "chips"


def _attributes(widget: Widget) -> str:
    return "".join(
        f" {escaped(name)}" if value is True else f' {escaped(name)}="{escaped(value)}"'
        for name, value in widget["attrs"].items()
        if value is not False
    )


def _input(widget: Widget) -> str:
    value = "" if widget["value"] is None else f' value="{escaped(widget["value"])}"'
    return f'<input type="{widget["type"]}" name="{escaped(widget["name"])}"{value}{_attributes(widget)}>'


def _tick(widget: Widget) -> str:
    if not widget.get("wrap_label"):
        return _input(widget)
    target = f' for="{escaped(widget["attrs"]["id"])}"' if widget["attrs"].get("id") else ""
    return f"<label{target}>{_input(widget)} {escaped(widget['label'])}</label>"


def _textarea(widget: Widget) -> str:
    # A browser drops the first line break, so the text keeps its own.
    text = escaped(widget["value"] or "")
    return f'<textarea name="{escaped(widget["name"])}"{_attributes(widget)}>\n{text}</textarea>'


def _select(widget: Widget) -> str:
    groups = []
    for label, options, _index in widget["optgroups"]:
        group = "\n".join(
            f'<option value="{escaped(it["value"])}"{_attributes(it)}>{escaped(it["label"])}</option>'
            for it in options
        )
        groups.append(f'<optgroup label="{escaped(label)}">\n{group}\n</optgroup>' if label else group)
    return "\n".join(
        [f'<select name="{escaped(widget["name"])}"{_attributes(widget)}>', *groups, "</select>"]
    )


def _chips(widget: Widget) -> str:
    chips = "".join(
        f'<label class="chip"><input type="{it["type"]}" name="{escaped(it["name"])}" '
        f'value="{escaped(it["value"])}" id="{escaped(it["attrs"].get("id", ""))}"'
        f"{' checked' if it['selected'] else ''}><span><bdi>{escaped(it['label'])}</bdi></span></label>"
        for _label, options, _index in widget["optgroups"]
        for it in options
    )
    return f'<div class="chips">{chips}</div>'


_WRITERS = {
    **dict.fromkeys(("text", "hidden", "checkbox"), _input),
    **dict.fromkeys(("radio_option", "checkbox_option"), _tick),
    "textarea": _textarea,
    "select": _select,
}
BY_TEMPLATE: dict[str, Callable[[Widget], str]] = {
    CHIPS: _chips,
    **{f"django/forms/widgets/{name}.html": write for name, write in _WRITERS.items()},
}
