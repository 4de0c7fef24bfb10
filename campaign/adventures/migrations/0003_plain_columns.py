import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("adventures", "0002_constraints"),
    ]

    operations = [
        migrations.AlterField(
            model_name="adventure",
            name="gm_notes",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="adventure",
            name="level",
            field=models.CharField(default="normal", max_length=20),
        ),
        migrations.AlterField(
            model_name="adventure",
            name="status",
            field=models.CharField(default="draft", max_length=20),
        ),
        migrations.AlterField(
            model_name="preparedcheck",
            name="attributes",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=40), size=None
            ),
        ),
        migrations.AlterField(
            model_name="preparedcheck",
            name="name",
            field=models.CharField(max_length=100),
        ),
        migrations.AlterField(
            model_name="preparedcheck",
            name="skill",
            field=models.CharField(max_length=40),
        ),
        migrations.AlterField(
            model_name="scene",
            name="acknowledged_run",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=40), default=list, size=None
            ),
        ),
        migrations.AlterField(
            model_name="scene",
            name="gm_notes",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="scene",
            name="read_aloud",
            field=models.TextField(),
        ),
    ]
