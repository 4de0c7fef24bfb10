import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("creatures", "0003_constraints"),
    ]

    operations = [
        migrations.AlterField(
            model_name="creature",
            name="name",
            field=models.CharField(max_length=100),
        ),
        migrations.AlterField(
            model_name="creature",
            name="name_en",
            field=models.CharField(max_length=100),
        ),
        migrations.AlterField(
            model_name="creature",
            name="notes",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="creature",
            name="ranged",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="creature",
            name="retired",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="creature",
            name="sample",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="creature",
            name="tags",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=40), default=list, size=None
            ),
        ),
        migrations.AlterField(
            model_name="creature",
            name="tier",
            field=models.CharField(max_length=20),
        ),
    ]
