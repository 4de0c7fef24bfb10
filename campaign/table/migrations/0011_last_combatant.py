from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("table", "0010_visits")]
    operations = [
        migrations.AddField(
            model_name="fight",
            name="last_combatant",
            field=models.PositiveIntegerField(default=0, help_text="The highest id that a row has had."),
        ),
    ]
