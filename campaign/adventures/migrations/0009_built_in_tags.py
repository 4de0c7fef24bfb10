"""A check that was prepared from one of the book's saves gains the tags that the save now carries."""

from typing import Any

from django.db import migrations

# The names that the first release stored, the attribute, and the tags.
SAVES = [
    ("Resist petrification", "התנגדות להתאבנות", "strength", ["petrification"]),
    ("Resist paralysis", "התנגדות לשיתוק", "strength", ["paralysis"]),
    ("Resist disease", "התנגדות למחלה", "fitness", ["disease"]),
    ("Resist an illusion", "התנגדות לאשליה", "wisdom", ["illusion"]),
    ("Resist a charm", "התנגדות להקסמה", "willpower", ["charm", "mind_control"]),
    ("Resist enslavement", "התנגדות לשעבוד", "willpower", ["enslavement", "mind_control"]),
    ("Resist fear", "התנגדות לפחד", "willpower", ["fear", "mind_control"]),
    ("Resist mind control", "התנגדות לשליטה מחשבתית", "willpower", ["mind_control"]),
]


def add_tags(apps: Any, schema_editor: Any) -> None:
    untagged = apps.get_model("adventures", "PreparedCheck").objects.filter(kind="save", tags=[])
    for *names, attribute, tags in SAVES:
        untagged.filter(name__in=names, attributes=[attribute]).update(tags=tags)


class Migration(migrations.Migration):
    dependencies = [("adventures", "0008_gear")]
    operations = [migrations.RunPython(add_tags, migrations.RunPython.noop)]
