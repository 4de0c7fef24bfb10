"""An entry's lists in the admin, which has no rows: a line each, as `name: value`."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from campaign.catalogues import free_fields
from campaign.catalogues.forms import AdminForm
from campaign.core.fields import TextField, check_count
from campaign.core.forms import Form
from campaign.core.text import plain
from campaign.game.free_rows import MAX_FREE_ROWS

Lines = list[tuple[str, str]]
# A value of several lines goes on under its name, indented.
_INDENT = "    "
_LINE_END = re.compile(f"\n(?!{_INDENT})")


def row_of(form: type[Form], **cells: str) -> dict[str, Any]:
    row = form(cells)
    row.require_valid()
    return row.cleaned_data


def read_fields(lines: Lines) -> free_fields.Rows:
    return free_fields.checked(
        [row_of(free_fields.EntryFieldForm, name=name, value=it) for name, it in lines]
    )


class LinesField(TextField):
    """It stays text, so that two admins' edits merge as a text's do."""

    def __init__(
        self, label: Any, example: Any, reader: Callable[[Lines], Any], limit: int = MAX_FREE_ROWS
    ) -> None:
        super().__init__(label=label, help_text=example, max_length=2 * free_fields.TOTAL_LENGTH)
        self.reader, self.limit = reader, limit

    def read(self, text: str) -> Any:
        whole = (it.replace(f"\n{_INDENT}", "\n") for it in _LINE_END.split(text) if plain(it))
        lines = [line.partition(":") for line in whole]
        check_count(lines, self.limit)
        return self.reader([(name.strip(), value.strip()) for name, _colon, value in lines])

    def validate(self, value: str) -> None:
        self.read(value)


class LinesForm(AdminForm):
    """Its field `x_text` holds the column `x`."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for column, lines in self.stored_lines().items():
            texts = (f"{name}: {value}".replace("\n", f"\n{_INDENT}") for name, value in lines)
            self.initial[f"{column}_text"] = "\n".join(texts)

    def stored_lines(self) -> dict[str, Iterable[tuple[str, Any]]]:
        raise NotImplementedError

    def save(self, commit: bool = True) -> Any:
        for name, text in self.cleaned_data.items():
            if isinstance(field := self.fields[name], LinesField):
                setattr(self.instance, name.removesuffix("_text"), field.read(text))
        return super().save(commit)
