import django.contrib.postgres.fields
from django.db import migrations, models

import campaign.campaigns.models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_keep_a_gm"),
    ]

    operations = [
        migrations.AlterField(
            model_name="campaign",
            name="average_rounding",
            field=models.CharField(default="down", max_length=20),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="exactly_75",
            field=models.CharField(default="normal", max_length=20),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="exhaustion_penalties",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.SmallIntegerField(),
                default=campaign.campaigns.models.book_exhaustion_penalties,
                size=None,
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="luck_applies",
            field=models.CharField(default="saves", max_length=20),
        ),
        migrations.AlterField(
            model_name="invite",
            name="role",
            field=models.CharField(max_length=10),
        ),
        migrations.AlterField(
            model_name="member",
            name="role",
            field=models.CharField(max_length=10),
        ),
    ]
