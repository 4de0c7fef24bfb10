from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("catalogues", "0002_plain_columns")]
    operations = [migrations.AddField("catalogue", "description_en", models.TextField(default=""))]
