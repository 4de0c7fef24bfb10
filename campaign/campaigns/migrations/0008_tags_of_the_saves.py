from typing import Any

from django.db import migrations

from campaign.core.text import fold

# Written out, so that the outcome depends on no translation file and on no later release's words.
SPELLINGS = {
    "acid": "",
    "fire": "",
    "poison": "",
    "disease": "diseases, מחלה, מחלות",
    "paralysis": "שיתוק",
    "petrification": "התאבנות, איבון",
    "illusion": "illusions, אשליה, אשלייה, אשליות",
    "charm": "charms, הקסמה, הקסמות",
    "enslavement": "שעבוד, שיעבוד",
    "fear": "פחד",
    "mind_control": "שליטה מחשבתית, שליטה מנטלית, שליטה במחשבות, שליטה בתודעה",
}


def add_built_in_tags(apps: Any, schema_editor: Any) -> None:
    """A namesake in either language becomes the built-in tag. Its uses are matched by any spelling."""
    built_in = {fold(name) for key, names in SPELLINGS.items() for name in (key, *names.split(","))}
    for campaign in apps.get_model("campaigns", "Campaign").objects.only("tags").iterator():
        campaign.tags = [*SPELLINGS, *(tag for tag in campaign.tags if fold(tag) not in built_in)]
        campaign.save(update_fields=["tags"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_name_the_authors")]

    operations = [migrations.RunPython(add_built_in_tags, migrations.RunPython.noop)]
