from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_constraints"),
        ("encounters", "0002_pinned_foes"),
    ]

    operations = [
        migrations.AddConstraint(
            model_name="encounter",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True), name="encounters_encounter_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="encounter",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Func(
                        "party_members",
                        models.Value(
                            '$.type() == "array" && $.size() <= 200 && !exists($[*] ? (!(!exists(@.count) || @.count.type() == "number" && @.count >= 1 && @.count <= 1000)))'
                        ),
                        function="jsonb_path_match",
                        output_field=models.BooleanField(),
                    )
                ),
                name="encounters_encounter_party_members",
            ),
        ),
    ]
