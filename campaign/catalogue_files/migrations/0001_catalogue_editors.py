from typing import Any

from django.db import migrations

GROUP = "Catalogue editors / עורכי קטלוגים"
MODELS = ["catalogues.Catalogue", "items.Item", "items.ItemEffect", "creatures.Creature"]


def add_editors(apps: Any, schema_editor: Any) -> None:
    """Django makes permissions only after the last migration, so the group's are made here."""
    group, _new = apps.get_model("auth", "Group").objects.get_or_create(name=GROUP)
    for label in MODELS:
        meta = apps.get_model(label)._meta
        kind, _new = apps.get_model("contenttypes", "ContentType").objects.get_or_create(
            app_label=meta.app_label, model=meta.model_name
        )
        for action in meta.default_permissions:
            permission, _new = apps.get_model("auth", "Permission").objects.get_or_create(
                content_type=kind,
                codename=f"{action}_{meta.model_name}",
                defaults={"name": f"Can {action} {meta.verbose_name_raw}"},
            )
            group.permissions.add(permission)


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("creatures", "0002_named_catalogues"),
        ("items", "0003_named_catalogues"),
    ]
    operations = [migrations.RunPython(add_editors, migrations.RunPython.noop)]
