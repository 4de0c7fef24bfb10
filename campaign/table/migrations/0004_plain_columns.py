import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_plain_columns"),
        ("encounters", "0004_plain_columns"),
        ("table", "0003_times_can_be_given"),
    ]

    operations = [
        migrations.AlterField(
            model_name="fight",
            name="counts",
            field=models.BooleanField(default=True),
        ),
        migrations.AlterField(
            model_name="fight",
            name="last_round",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="fight",
            name="notes",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="fight",
            name="outcome",
            field=models.CharField(max_length=20),
        ),
        migrations.AlterField(
            model_name="fight",
            name="planned_band",
            field=models.CharField(max_length=20),
        ),
        migrations.AlterField(
            model_name="fight",
            name="round",
            field=models.SmallIntegerField(default=1),
        ),
        migrations.AlterField(
            model_name="fight",
            name="start_band",
            field=models.CharField(max_length=20),
        ),
        migrations.AlterField(
            model_name="rollcall",
            name="attributes",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=40), size=None
            ),
        ),
        migrations.AlterField(
            model_name="rollcall",
            name="hold",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="rollcall",
            name="name",
            field=models.CharField(max_length=100),
        ),
        migrations.AlterField(
            model_name="rollcall",
            name="skill",
            field=models.CharField(max_length=40),
        ),
        migrations.AlterField(
            model_name="stage",
            name="shown_text",
            field=models.TextField(),
        ),
        migrations.AddConstraint(
            model_name="fight",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "planned_band__in",
                        ["", "pathetic", "easy", "normal", "hard", "dangerous", "too_deadly"],
                    )
                ),
                name="table_fight_planned_band",
            ),
        ),
        migrations.AddConstraint(
            model_name="fight",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("start_band__in", ["", "pathetic", "easy", "normal", "hard", "dangerous", "too_deadly"])
                ),
                name="table_fight_start_band",
            ),
        ),
        migrations.AddConstraint(
            model_name="fight",
            constraint=models.CheckConstraint(
                condition=models.Q(("last_round__range", (1, 999))), name="table_fight_last_round"
            ),
        ),
    ]
