from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("adventures", "0001_initial"),
        ("campaigns", "0003_constraints"),
        ("encounters", "0003_constraints"),
    ]

    operations = [
        migrations.AddConstraint(
            model_name="adventure",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True), name="adventures_adventure_name"
            ),
        ),
        migrations.AddConstraint(
            model_name="preparedcheck",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    (
                        "attributes__contained_by",
                        [
                            "strength",
                            "fitness",
                            "dexterity",
                            "charisma",
                            "intelligence",
                            "wisdom",
                            "willpower",
                            "luck",
                        ],
                    ),
                    models.Q(
                        ("attributes__len", 1),
                        models.Q(
                            ("attributes__len", 2),
                            models.Q(("attributes__0", models.F("attributes__1")), _negated=True),
                        ),
                        _connector="OR",
                    ),
                ),
                name="adventures_preparedcheck_attributes",
            ),
        ),
        migrations.AddConstraint(
            model_name="preparedcheck",
            constraint=models.CheckConstraint(
                condition=models.Q(("kind", "skill_check"), ("skill", ""), _negated=True),
                name="adventures_preparedcheck_skill",
            ),
        ),
        migrations.AddConstraint(
            model_name="scene",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True), name="adventures_scene_name"
            ),
        ),
    ]
