import pytest

from campaign.campaigns.models import Campaign
from campaign.campaigns.services import change_campaign
from campaign.characters.services import add_condition, change_character, give
from campaign.items.services import create_item
from tests.conftest import pages_as
from tests.pages import form_values, problems, rating, row, send, submit

ROLL = {"kind": "save", "attribute": "dexterity", "skill": "Stealth", "tags": "Cold"}


@pytest.fixture
def sneak(table):
    change_campaign(table.gm, {"skills": ["Stealth"], "tags": ["Cold"]})
    change_character(table.gm, table.kariol, {"skills": {"Stealth": 2}})
    give(
        table.gm,
        table.kariol,
        create_item(table.gm, name="Cloak", effects=[{"value": 2, "skills": ["Stealth"]}]),
    )
    add_condition(table.gm, table.kariol, name="Chill", effects=[{"value": -1, "tags": ["Cold"]}])
    return table.kariol.get_absolute_url()


def test_a_campaign_has_skills_and_tags_of_its_own(table):
    send(
        pages_as(table.gm),
        table.page("settings/terms/"),
        row("skills", 4, name="התגנבות") | row("tags", 0, name="Cold"),
    )
    ours, theirs = Campaign.objects.all()
    assert ours.skills == ["athletics", "התגנבות"]
    assert set(ours.tags) - set(theirs.tags) == {"Cold"}


def test_renaming_reaches_sheets_items_and_conditions(table, sneak):
    client = pages_as(table.gm)
    submit(
        client,
        table.page("settings/terms/"),
        {"skills-0-name": "Sneak", "tags-0-name": "Ice"},
        "skills-0-name",
    )
    assert rating(client.get(sneak, ROLL | {"skill": "Sneak", "tags": "Ice"})) == 17 + 4 + 2 - 1
    assert "Stealth" in problems(client.get(sneak, ROLL))


def test_a_removed_skill_stays_with_those_who_have_it(table, sneak):
    client = pages_as(table.gm)
    client.post(table.page("settings/terms/"))
    assert Campaign.objects.first().skills == ["athletics"]
    assert rating(client.get(sneak, ROLL)) == 17 + 4 + 2 - 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("אתלטיקה", "given twice"),
        ("STEALTH", "given twice"),
        ("x" * 41, "at most 40"),
        ("--", "needs a letter"),
    ],
)
def test_a_wrong_skill_is_refused_with_its_cause(table, sneak, name, cause):
    typed = row("skills", 1, name=name) | {"tags-0-name": "Ice"}
    response = submit(pages_as(table.gm), table.page("settings/terms/"), typed, "skills-0-name")
    assert "Skills" in problems(response)
    assert cause in problems(response)
    assert form_values(response, "skills-0-name")["skills-1-name"] == name
    assert "Cold" in Campaign.objects.first().tags


@pytest.mark.usefixtures("sneak")
def test_two_gms_lose_nothing_without_being_told(table):
    client, url = pages_as(table.gm), table.page("settings/terms/")
    opened = form_values(client.get(url), "seen")
    submit(client, url, row("skills", 1, name="Lore"))

    send(client, url, opened | row("tags", 1, name="Ice"))
    campaign = Campaign.objects.first()
    assert (campaign.skills[1:], campaign.tags[-2:]) == (["Stealth", "Lore"], ["Cold", "Ice"])

    refused = send(client, url, opened | row("skills", 1, name="Riding"))
    assert "Someone else has just changed this" in problems(refused)
    assert Campaign.objects.first().skills[1:] == ["Stealth", "Lore"]
    send(client, url, form_values(refused, "seen") | {"overwrite": "yes"})
    assert Campaign.objects.first().skills[1:] == ["Stealth", "Riding"]
