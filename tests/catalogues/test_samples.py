"""The catalogue that a new site offers."""

import re
from pathlib import Path

import pytest

from campaign import catalogue_files
from campaign.adventures.models import PreparedCheck
from campaign.catalogue_files.columns import KINDS
from campaign.catalogue_files.scopes import Scope
from campaign.catalogues.services import switch
from campaign.core.models import update
from campaign.encounters.services import create_encounter
from tests.catalogue_files.test_importing import load
from tests.conftest import api_as, pages_as
from tests.pages import read, text

HEBREW = re.compile("[א-ת]")


@pytest.mark.parametrize("kind", KINDS)
def test_the_samples_are_marked_and_pass_every_check_of_an_import(samples, kind):
    content = (Path(catalogue_files.__file__).parent / "samples" / f"{kind}.json").read_bytes()
    plan = load(Scope(KINDS[kind], catalogue=samples), content)
    assert (plan.problems, plan.size, plan.unchanged) == ([], 0, 25)
    for entry in getattr(samples, kind).all():
        found_by = entry.search_text
        entry.fill_search_text()
        assert (entry.sample, entry.search_text) == (True, found_by)
        assert not HEBREW.search(str(entry.in_one_language()))


def test_one_tap_on_an_empty_list_brings_cards_that_can_be_played(table, samples):
    gm = pages_as(table.gm)
    button = read(gm.get(table.page("creatures/"))).one("button", name="add")
    listing = gm.post(button.attrs["formaction"], {"add": button.attrs["value"]}, follow=True)
    assert "Well spider Sample" in text(listing)
    assert not read(gm.get(table.page("items/"))).all("button", name="add")
    fangs = table.campaign.prepared_checks.get(name="Venomous fangs")
    assert (fangs.creature.name_en, fangs.condition.name) == ("Well spider", "Venom")
    assert api_as(table.gm).post(table.api("roll-calls/"), {"prepared": fangs.pk}).status_code == 201
    assert not HEBREW.search(read(gm.get(table.page(f"creatures/{fangs.creature_id}/"))).one("main").text)


def test_switching_off_keeps_only_the_checks_that_were_changed_or_planned_with(table, samples):
    switch(table.gm, on=[samples.pk])
    checks, counts = table.campaign.prepared_checks, table.campaign.saved_conditions.count()
    everything = checks.count()
    update(checks.get(name="Lament"), {"dice_count": 4})
    boar = checks.get(name="Charge").creature
    create_encounter(table.gm, name="Woods", foes=[{"creature": boar.pk, "tier": boar.tier, "count": 1}])
    switch(table.gm, off=[samples.pk])
    assert {it.name for it in checks.all()} == {"Lament", "Charge"}
    switch(table.gm, on=[samples.pk])
    assert (checks.count(), table.campaign.saved_conditions.count()) == (everything, counts)


def test_checks_that_came_later_are_taken_from_the_creatures_page(table, samples):
    table.campaign.catalogues.add(samples)
    spider, gm = samples.creatures.get(name_en="Well spider"), pages_as(table.gm, accept_language="he")
    button = read(gm.get(table.page(f"creatures/{spider.pk}/"))).one("button", id="take-checks")
    gm.post(button.attrs["formaction"])
    taken = api_as(table.gm).post(table.api(f"creatures/{spider.pk}/take-checks/"))
    assert taken.status_code == 204
    assert [it.name for it in table.campaign.prepared_checks.all()] == ["ניבים ארסיים", "רשת"]


def test_a_withdrawn_catalogue_is_not_offered(table, samples):
    update(samples, {"published": False})
    assert not read(pages_as(table.gm).get(table.page("creatures/"))).all("button", name="add")


def test_a_campaign_that_uses_them_travels_in_its_file(table, samples):
    switch(table.gm, on=[samples.pk])
    content = api_as(table.gm).get(table.api("export/")).getvalue()
    made = api_as(table.outsider).post("/api/v1/import/", content, content_type="application/json")
    fangs = PreparedCheck.objects.get(campaign=made.json()["id"], name="Venomous fangs")
    assert (fangs.creature.shown_fields[1], fangs.condition.name) == (
        {"name": "Fangs", "value": "1d6"},
        "Venom",
    )
