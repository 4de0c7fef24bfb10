from typing import Any

from django.db import migrations

from campaign.core.text import search_text

# Hebrew and English name, Hebrew and English appearance, armour, effect.
BOOK_ITEMS: list[tuple[str, str, str, str, int, dict[str, Any]]] = [
    (
        "קמע רגל ארנבת",
        "Rabbit's-foot charm",
        "כף פרוותית על שרוך",
        "A furry paw on a string",
        1,
        {"value": 1},
    ),
    (
        "מחרוזת מוכספת",
        "Silvered necklace",
        "מחרוזת בהירה",
        "A pale necklace",
        0,
        {"value": 2, "rolls": ["save"]},
    ),
    (
        "טבעת עמידות לחומצה",
        "Acid-resistance ring",
        "טבעת",
        "A ring",
        0,
        {"value": 2, "rolls": ["save"], "tags": ["acid"]},
    ),
    (
        "טבעת עמידות לאש",
        "Fire-resistance ring",
        "טבעת",
        "A ring",
        0,
        {"value": 2, "rolls": ["save"], "tags": ["fire"]},
    ),
    ("טבעת אתלטיקה", "Athletics ring", "טבעת", "A ring", 0, {"value": 2, "skills": ["athletics"]}),
]


def add_book_items(apps: Any, schema_editor: Any) -> None:
    for name, name_en, appearance, appearance_en, armour, effect in BOOK_ITEMS:
        item = apps.get_model("items", "Item").objects.create(
            name=name,
            name_en=name_en,
            appearance=appearance,
            appearance_en=appearance_en,
            armour=armour,
            search_text=search_text(name, name_en, appearance, appearance_en),
        )
        item.effect_rows.create(**effect)


class Migration(migrations.Migration):
    dependencies = [("items", "0001_initial")]
    operations = [migrations.RunPython(add_book_items, migrations.RunPython.noop)]
