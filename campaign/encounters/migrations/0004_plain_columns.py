from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0003_constraints"),
    ]

    operations = [
        migrations.AlterField(
            model_name="encounter",
            name="foes_adjustment_reason",
            field=models.CharField(max_length=100),
        ),
        migrations.AlterField(
            model_name="encounter",
            name="gm_notes",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="encounter",
            name="hint",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="encounter",
            name="party_adjustment_reason",
            field=models.CharField(max_length=100),
        ),
        migrations.AlterField(
            model_name="encounter",
            name="way_out",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="foe",
            name="exhaustion",
            field=models.CharField(default="none", max_length=20),
        ),
        migrations.AlterField(
            model_name="foe",
            name="name",
            field=models.CharField(max_length=100),
        ),
        migrations.AlterField(
            model_name="foe",
            name="pinned",
            field=models.BooleanField(default=False),
        ),
    ]
