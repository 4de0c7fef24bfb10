"""What a release wrote goes on opening, however the models grow."""

import io
import json
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection

from campaign.campaign_files import shapes
from campaign.campaign_files.importing import import_campaign
from campaign.campaigns import history
from campaign.campaigns.content import sections
from campaign.campaigns.models import Edit, Member
from campaign.characters.models import Condition
from campaign.core import db
from campaign.core.models import fields_of
from campaign.core.shapes import is_optional
from campaign.core.vocabulary import Terms
from campaign.game import words
from tests.campaign_files import limits
from tests.campaign_files.played import exported, opens_everywhere, timeless
from tests.conftest import new_user

KEPT = Path(__file__).parents[1] / "kept"
FIRST = (KEPT / "1.json").read_bytes()


@pytest.fixture
def arrive(db):
    owner = new_user("newcomer")
    return lambda content: Member.objects.get(campaign=import_campaign(io.BytesIO(content), owner))


def as_far_as(released, today):
    """Today's value, without the keys that have been added since."""
    if isinstance(released, dict) and isinstance(today, dict):
        return {key: as_far_as(released[key], it) for key, it in today.items() if key in released}
    if isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        return list(map(as_far_as, released, today))
    return today


def test_every_value_that_format_1_took_is_still_taken():
    """If this fails, keep the wider shape for the file, in the section's `shapes`."""
    released, today = json.loads((KEPT / "1.limits.json").read_text()), limits.todays()
    assert [path for path, it in released.items() if not limits.still_takes(today.get(path, {}), it)] == []
    new = {path for path, it in today.items() if it.get("required") and path not in released}
    assert [path for path in new if path.rpartition(".")[0] in released] == [], (
        "A new column needs a default."
    )


def test_no_column_takes_the_time_of_the_import():
    fields = [field for section in sections().values() for field in shapes.fields(section).values()]
    automatic = [it for it in fields if getattr(it, "auto_now", False) or getattr(it, "auto_now_add", False)]
    assert automatic == [], "Use default=timezone.now, which a file can override."


def test_format_1_is_written_as_it_was(arrive):
    released = timeless(FIRST)
    # Tags have been built in since, and every campaign has them.
    released["campaign"]["tags"] = list(Terms(words.TAGS, [*words.TAGS, *released["campaign"]["tags"]]))
    assert as_far_as(released, timeless(exported(arrive(FIRST)))) == released


def test_what_only_a_file_could_bring_in_still_opens(arrive):
    document = json.loads(FIRST)
    document["items"][0]["description"] = document["creatures"][0]["notes"] = "long " * 5000
    document["treasure"] = [document["treasure"][0] | {"id": id} for id in range(1, 501)]
    again = json.loads(exported(arrive(json.dumps(document).encode())))
    assert (len(again["treasure"]), len(again["items"][0]["description"])) == (500, 25_000)
    assert again["creatures"][0]["notes"] == document["creatures"][0]["notes"]


@pytest.mark.parametrize(("later", "tags"), [({}, ["fear", "mind_control"]), ({"ties": []}, [])])
def test_only_the_first_releases_checks_gain_built_in_tags(arrive, later, tags):
    document = json.loads(FIRST) | later
    document["prepared_checks"][0] |= {"name": "Resist fear", "attributes": ["willpower"], "tags": []}
    again = json.loads(exported(arrive(json.dumps(document).encode())))
    assert again["prepared_checks"][0]["tags"] == tags


def test_a_section_that_the_file_lacks_is_empty(arrive):
    document = {key: it for key, it in json.loads(FIRST).items() if key not in ("rolls", "history")}
    campaign = arrive(json.dumps(document).encode()).campaign
    assert (campaign.rolls.count(), campaign.changes.count(), campaign.characters.count()) == (0, 0, 3)


@contextmanager
def column_added(model, name, field):
    """The test's transaction takes the column out of the table again."""

    def forget_shapes():
        apps.clear_cache()
        for derived in (fields_of, shapes.fields, shapes.row, shapes.side_of_edit):
            derived.cache_clear()

    constraints = model._meta.constraints
    connection.check_constraints()
    field.contribute_to_class(model, name)
    try:
        with connection.schema_editor() as editor:
            editor.add_field(model, field)
        forget_shapes()
        yield
    finally:
        model._meta.local_fields.remove(field)
        model._meta.constraints = constraints
        delattr(model, name)
        forget_shapes()


def test_a_new_column_of_a_model_with_history_breaks_no_file(arrive):
    older = arrive(FIRST)
    with column_added(Condition, "depth", db.NumberField(allowed=range(10), default=7)):
        gm = arrive(FIRST)
        conditions = Condition.objects.filter(character__campaign=gm.campaign)
        assert set(conditions.values_list("depth", flat=True)) == {7}
        deletion = Edit.objects.get(change__campaign=gm.campaign, model="characters.condition", after={})
        assert deletion.before["depth"] == 7
        history.undo(gm, deletion.change)
        assert conditions.get(pk=deletion.row_id).depth == 7

        # This one's history is from before the column, and from after it.
        history.change(older, Condition.objects.filter(character__campaign=older.campaign)[0], {"depth": 3})
        fresh = exported(older)
        again = json.loads(exported(arrive(fresh)))
        assert as_far_as(timeless(fresh), again | {"exported_at": None}) == timeless(fresh)
        assert again["conditions"][0]["depth"] == 3
        assert again["history"][-1]["edits"][0]["after"] == {"depth": 3}


def test_a_file_with_only_the_keys_that_have_no_default_opens_everywhere(arrive):
    document = json.loads(FIRST)
    # With the same default in every row, these would break a constraint.
    needed = {"outcome", "attempt", "skill", "item"}
    for section in sections().values():
        optional = {key for key, field in shapes.fields(section).items() if is_optional(field)} - needed
        rows = document.get(section.name, [])
        document[section.name] = [{key: row[key] for key in row.keys() - optional} for row in rows]
    opens_everywhere(arrive(json.dumps(document).encode()))
