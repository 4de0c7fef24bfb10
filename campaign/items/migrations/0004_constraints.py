from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_constraints"),
        ("catalogues", "0001_initial"),
        ("items", "0003_named_catalogues"),
    ]

    operations = [
        migrations.AddConstraint(
            model_name="item",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True), name="items_item_name"
            ),
        ),
    ]
