import pytest

from campaign.campaigns.models import Campaign
from campaign.catalogues.services import create_entry
from campaign.characters.services import give
from campaign.encounters.services import create_encounter
from campaign.items.models import Item
from tests.conftest import pages_as
from tests.pages import bands, form_values, problems, rating, send, submit, text

SAVE = {"kind": "save", "attribute": "dexterity"}


@pytest.mark.parametrize(
    ("rule", "roll", "before", "after"),
    [
        ({"bonus_cap": None}, SAVE, 19, 20),
        ({"average_rounding": "up"}, SAVE | {"second": "wisdom"}, 16, 17),
        ({"luck_applies": "off"}, SAVE, 19, 18),
        ({"light_penalty": "5"}, SAVE, 19, 15),
        ({"crude_on_saves": "on"}, SAVE | {"skill": "athletics"}, 19, 15),
    ],
)
def test_a_house_rule_changes_the_rating(table, book_items, rule, roll, before, after):
    table.campaign.characters.update(exhaustion="light", luck_modifier=1, skills={})
    for name in ("Rabbit's-foot charm", "Silvered necklace"):
        give(table.gm, table.kariol, book_items[name])
    client, sheet = pages_as(table.gm), table.kariol.get_absolute_url()
    assert rating(client.get(sheet, roll)) == before
    submit(client, table.page("settings/"), rule)
    assert rating(client.get(sheet, roll)) == after
    assert Campaign.objects.get(pk=table.outsider.campaign_id).house_rules == table.campaign.house_rules


def test_exactly_75_is_hard_where_the_house_says_so(table):
    client = pages_as(table.gm)
    planner = create_encounter(table.gm, foes=[{"tier": "routine", "count": 3}]).get_absolute_url()
    assert bands(client.get(planner)) == ["normal"]
    submit(client, table.page("settings/"), {"exactly_75": "hard"})
    assert bands(client.get(planner)) == ["hard"]


def test_a_wrong_setting_saves_none_of_them(table):
    response = submit(pages_as(table.gm), table.page("settings/"), {"name": "New", "severe_penalty": "21"})
    assert "Severe exhaustion : 21 is out of range" in problems(response)
    assert form_values(response, "seen")["name"] == "New"
    assert Campaign.objects.get(pk=table.campaign.pk).name == "The Moss Cave"


def test_two_gms_who_change_different_settings_keep_both(table):
    client, url = pages_as(table.gm), table.page("settings/")
    opened = form_values(client.get(url), "seen")
    submit(client, url, {"light_penalty": "0", "bonus_cap": None})
    send(client, url, opened | {"severe_penalty": "9"})
    table.campaign.refresh_from_db()
    assert (table.campaign.exhaustion_penalties, table.campaign.bonus_cap) == ([0, 2, 9], False)


def test_deleting_a_campaign_takes_its_name(table):
    give(table.gm, table.kariol, create_entry(Item, table.gm, name="Ring"))
    client, url = pages_as(table.gm), table.page("delete/")
    assert "not this campaign's name" in text(client.post(url, {"name": "Another campaign"}))
    client.post(url, {"name": "the moss cave"})
    assert list(Campaign.objects.all()) == [table.outsider.campaign]
