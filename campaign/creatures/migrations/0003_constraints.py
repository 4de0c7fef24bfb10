from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_constraints"),
        ("catalogues", "0001_initial"),
        ("creatures", "0002_named_catalogues"),
    ]

    operations = [
        migrations.AddConstraint(
            model_name="creature",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True), name="creatures_creature_name"
            ),
        ),
    ]
