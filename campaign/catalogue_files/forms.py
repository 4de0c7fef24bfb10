from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from campaign.catalogue_files import other_columns
from campaign.catalogue_files.columns import Kind
from campaign.catalogue_files.formats.grid import MAX_BYTES, MAX_COLUMNS
from campaign.catalogue_files.parsing import Choices
from campaign.catalogues.entry_admin import GENERAL, catalogue_choices
from campaign.core.forms import Form
from rules import Tier

MOST_UNKNOWNS = 300


class ImportForm(Form):
    """The browser keeps the file and sends it at each step, so the server holds no half-done import."""

    file = forms.FileField(
        label=_("File"),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput,
        help_text=_("XLSX, ODS, CSV, TSV or JSON, of up to 10 MB and 20,000 rows."),
    )
    pasted = forms.CharField(
        label=_("Or paste rows from a spreadsheet, with their header"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto", "spellcheck": "false", "wrap": "off"}),
    )

    def clean_together(self) -> None:
        if (self.cleaned_data["file"] is None) == (not self.cleaned_data["pasted"].strip()):
            raise ValidationError(_("Either choose a file or paste rows."))

    def content(self) -> bytes:
        file = self.cleaned_data["file"]
        return bytes(self.cleaned_data["pasted"].encode() if file is None else file.read(MAX_BYTES + 1))

    def choices(self, kind: Kind) -> Choices:
        data: Any = self.data
        sheet = data.get("sheet", "")
        if sheet != data.get("mapped_sheet", ""):
            return Choices(sheet)
        known = other_columns.meanings(kind)
        chosen = {place: key for place in range(MAX_COLUMNS) if (key := data.get(f"column-{place}")) in known}
        # By header, so that they still hold once the file has been mended and its columns have moved.
        columns = {data[f"header-{place}"]: key for place, key in chosen.items() if f"header-{place}" in data}
        places = {place: key for place, key in chosen.items() if f"header-{place}" not in data}
        values: dict[str, dict[str, str]] = {}
        for place in range(MOST_UNKNOWNS):
            column, value, meaning = (data.get(f"{part}-{place}", "") for part in ("in", "value", "meaning"))
            if column in kind.mappable and meaning.strip():
                values.setdefault(column, {})[value] = meaning
        up_to = {str(tier): data.get(f"up-to-{tier}", "")[:60] for tier in Tier}
        has_header = {"yes": True, "no": False}.get(data.get("has_header"))
        return Choices(sheet, columns, values, places, up_to, has_header)


class SiteImportForm(ImportForm):
    catalogue = forms.ChoiceField(label=_("Catalogue"), choices=catalogue_choices, initial=GENERAL)

    field_order = ["catalogue"]
