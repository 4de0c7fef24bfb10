from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_constraints"),
        ("characters", "0003_collapsed"),
    ]

    operations = [
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True), name="characters_character_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Func(
                        "skills",
                        models.Value(
                            '$.type() == "object" && !exists($.* ? (!(@.type() == "number" && @ >= 0 && @ <= 10)))'
                        ),
                        function="jsonb_path_match",
                        output_field=models.BooleanField(),
                    )
                ),
                name="characters_character_skills",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Func(
                        "free_fields",
                        models.Value(
                            '$.type() == "array" && $.size() <= 50 && !exists($[*] ? (!(@.name.type() == "string")))'
                        ),
                        function="jsonb_path_match",
                        output_field=models.BooleanField(),
                    )
                ),
                name="characters_character_free_fields",
            ),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Func(
                        "counters",
                        models.Value(
                            '$.type() == "array" && $.size() <= 50 && !exists($[*] ? (!(@.name.type() == "string" && @.value.type() == "number" && @.value >= -99999999 && @.value <= 99999999)))'
                        ),
                        function="jsonb_path_match",
                        output_field=models.BooleanField(),
                    )
                ),
                name="characters_character_counters",
            ),
        ),
        migrations.AddConstraint(
            model_name="condition",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True), name="characters_condition_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="condition",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Func(
                        "effects",
                        models.Value(
                            '$.type() == "array" && $.size() <= 20 && !exists($[*] ? (!(@.value.type() == "number" && @.value >= -99 && @.value <= 99)))'
                        ),
                        function="jsonb_path_match",
                        output_field=models.BooleanField(),
                    )
                ),
                name="characters_condition_effects",
            ),
        ),
    ]
