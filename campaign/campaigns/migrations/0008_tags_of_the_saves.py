from typing import Any

from django.db import migrations

from campaign.core.vocabulary import Terms
from campaign.game import words


def add_built_in_tags(apps: Any, schema_editor: Any) -> None:
    """A namesake in either language becomes the built-in tag. Its uses are matched by any spelling."""
    for campaign in apps.get_model("campaigns", "Campaign").objects.only("tags").iterator():
        campaign.tags = list(Terms(words.TAGS, [*words.TAGS, *campaign.tags]))
        campaign.save(update_fields=["tags"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_name_the_authors")]

    operations = [migrations.RunPython(add_built_in_tags, migrations.RunPython.noop)]
