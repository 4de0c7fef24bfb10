import json
from pathlib import Path
from typing import Any

from django.db import migrations

from campaign.core.text import search_text

SAMPLES = Path(__file__).parents[1] / "samples"
NAME = "יצורים וחפצים לדוגמה"
CATALOGUE = {
    "name_en": "Sample creatures and items",
    "description": "דוגמאות שנכתבו לאתר הזה, ואינן מספר החוקים. גם נקודות הפגיעה, הנזק והמחירים הם הצעות שלנו.",
    "description_en": "Written for this site, and not from the rulebook. "
    "Hit points, damage and prices are our suggestions too.",
    "published": True,
}


def _entries(kind: str) -> Any:
    return json.loads((SAMPLES / f"{kind}.json").read_text(encoding="utf-8"))["entries"]


def add_samples(apps: Any, schema_editor: Any) -> None:
    """Once, so that a host who withdraws or deletes the catalogue does not get it back."""
    catalogue, new = apps.get_model("catalogues", "Catalogue").objects.get_or_create(CATALOGUE, name=NAME)
    if not new:
        return
    for entry in _entries("creatures"):
        english_tags = (entry["translations"][tag] for tag in entry["tags"])
        found_by = search_text(entry["name"], entry["name_en"], *entry["tags"], *english_tags)
        apps.get_model("creatures", "Creature").objects.create(
            catalogue=catalogue, search_text=found_by, offered_checks=entry.pop("checks"), **entry
        )
    for entry in _entries("items"):
        effects = entry.pop("effects")
        found_by = search_text(*(entry[key] for key in ("name", "name_en", "appearance", "appearance_en")))
        item = apps.get_model("items", "Item").objects.create(
            catalogue=catalogue, search_text=found_by, **entry
        )
        for effect in effects:
            item.effect_rows.create(**effect)


class Migration(migrations.Migration):
    dependencies = [
        ("transfer", "0001_catalogue_editors"),
        ("catalogues", "0003_english_description"),
        ("creatures", "0007_picture"),
        ("items", "0008_picture"),
    ]
    operations = [migrations.RunPython(add_samples, migrations.RunPython.noop)]
