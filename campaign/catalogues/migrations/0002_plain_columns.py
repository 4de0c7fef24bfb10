from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalogues", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="catalogue",
            name="description",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="catalogue",
            name="name",
            field=models.CharField(max_length=100, unique=True),
        ),
        migrations.AlterField(
            model_name="catalogue",
            name="name_en",
            field=models.CharField(max_length=100),
        ),
        migrations.AlterField(
            model_name="catalogue",
            name="published",
            field=models.BooleanField(default=False),
        ),
    ]
