from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery


def name_the_authors(apps: Any, schema_editor: Any) -> None:
    changes = apps.get_model("campaigns", "Change").objects
    members = apps.get_model("campaigns", "Member").objects.filter(pk=OuterRef("member"))
    changes.exclude(member=None).update(user=Subquery(members.values("user")))
    # Of those who have left, only the name is known. A change that is older than its campaign was imported.
    namesakes = apps.get_model("accounts", "User").objects.filter(
        username=OuterRef("username"), date_joined__lte=OuterRef("at")
    )
    changes.filter(member=None, at__gte=F("campaign__created_at")).update(
        user=Subquery(namesakes.values("pk"))
    )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_usernames"), ("campaigns", "0006_barred_and_authors")]

    operations = [migrations.RunPython(name_the_authors, migrations.RunPython.noop)]
