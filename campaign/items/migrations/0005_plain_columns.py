import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("items", "0004_constraints"),
    ]

    operations = [
        migrations.AlterField(
            model_name="item",
            name="appearance",
            field=models.CharField(max_length=100),
        ),
        migrations.AlterField(
            model_name="item",
            name="appearance_en",
            field=models.CharField(max_length=100),
        ),
        migrations.AlterField(
            model_name="item",
            name="armour",
            field=models.SmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="item",
            name="description",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="item",
            name="description_en",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="item",
            name="name",
            field=models.CharField(max_length=100),
        ),
        migrations.AlterField(
            model_name="item",
            name="name_en",
            field=models.CharField(max_length=100),
        ),
        migrations.AlterField(
            model_name="item",
            name="retired",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="item",
            name="sample",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="itemeffect",
            name="attributes",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=40), default=list, size=None
            ),
        ),
        migrations.AlterField(
            model_name="itemeffect",
            name="rolls",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=40), default=list, size=None
            ),
        ),
        migrations.AlterField(
            model_name="itemeffect",
            name="skills",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=40), default=list, size=None
            ),
        ),
        migrations.AlterField(
            model_name="itemeffect",
            name="tags",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=40), default=list, size=None
            ),
        ),
    ]
