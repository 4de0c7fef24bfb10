from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_constraints"),
    ]

    operations = [
        migrations.AlterField(
            model_name="character",
            name="charisma",
            field=models.SmallIntegerField(default=10),
        ),
        migrations.AlterField(
            model_name="character",
            name="dexterity",
            field=models.SmallIntegerField(default=10),
        ),
        migrations.AlterField(
            model_name="character",
            name="exhaustion",
            field=models.CharField(default="none", max_length=20),
        ),
        migrations.AlterField(
            model_name="character",
            name="fitness",
            field=models.SmallIntegerField(default=10),
        ),
        migrations.AlterField(
            model_name="character",
            name="gm_notes",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="character",
            name="intelligence",
            field=models.SmallIntegerField(default=10),
        ),
        migrations.AlterField(
            model_name="character",
            name="luck",
            field=models.SmallIntegerField(default=10),
        ),
        migrations.AlterField(
            model_name="character",
            name="notes",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="character",
            name="strength",
            field=models.SmallIntegerField(default=10),
        ),
        migrations.AlterField(
            model_name="character",
            name="willpower",
            field=models.SmallIntegerField(default=10),
        ),
        migrations.AlterField(
            model_name="character",
            name="wisdom",
            field=models.SmallIntegerField(default=10),
        ),
        migrations.AlterField(
            model_name="condition",
            name="rounds",
            field=models.SmallIntegerField(null=True),
        ),
    ]
