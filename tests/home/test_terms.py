import pytest

from campaign.campaigns import history
from campaign.campaigns.models import Campaign
from campaign.campaigns.services import change_campaign
from campaign.catalogues.services import create_entry
from campaign.characters.services import add_condition, change_character, clear_condition, give
from campaign.items.models import Item
from campaign.table.services import combatants, fights
from tests.conftest import api_as, pages_as
from tests.pages import form_values, problems, rating, row, send, submit
from tests.table.calls import call, log, roll

ROLL = {"kind": "save", "attribute": "dexterity", "skill": "Stealth", "tags": "Cold"}


@pytest.fixture
def sneak(table):
    change_campaign(table.gm, {"skills": ["Stealth"], "tags": ["Cold"]})
    change_character(table.gm, table.kariol, {"skills": {"Stealth": 2}})
    give(
        table.gm,
        table.kariol,
        create_entry(Item, table.gm, name="Cloak", effects=[{"value": 2, "skills": ["Stealth"]}]),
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
def test_two_gms_both_keep_what_they_add(table):
    client, url = pages_as(table.gm), table.page("settings/terms/")
    opened = form_values(client.get(url), "seen")
    submit(client, url, row("skills", 1, name="Lore"))

    send(client, url, opened | row("tags", 1, name="Ice"))
    campaign = Campaign.objects.first()
    assert (campaign.skills[1:], campaign.tags[-2:]) == (["Stealth", "Lore"], ["Cold", "Ice"])

    send(client, url, opened | row("skills", 1, name="Riding"))
    assert Campaign.objects.first().skills[1:] == ["Stealth", "Lore", "Riding"]


def rename(table, kind, old_name, name):
    return api_as(table.gm).post(table.api(f"{kind}/rename/"), {"old_name": old_name, "name": name})


@pytest.mark.usefixtures("sneak")
def test_renaming_reaches_a_call_that_is_waiting_and_leaves_the_log(table):
    check = {"kind": "skill_check", "attributes": ["dexterity"], "skill": "Stealth", "tags": ["Cold"]}
    roll(table, table.player, call(table, table.kariol, check=check), table.kariol)
    waiting = call(table, table.kariol, check=check)
    rename(table, "skills", "Stealth", "Sneak")
    rename(table, "tags", "Cold", "Ice")
    assert roll(table, table.player, waiting, table.kariol).json()["rating"] == 17 + 4 + 2 - 1
    assert ["Stealth" in it["name"] for it in log(table, table.gm)] == [False, True]


@pytest.mark.usefixtures("sneak")
def test_renaming_reaches_a_foes_condition_and_what_an_undo_brings_back_of_it(table):
    fight = fights.start(table.gm)
    fights.reinforce(table.gm, fight, {"tier": "rabble"})
    head = fight.combatants[-1]["id"]
    chill = {"name": "Chill", "rounds": None, "effects": [{"value": -1, "tags": ["Cold"]}]}
    combatants.set_condition(table.gm, fight, head, "Chill", chill)
    combatants.change(table.gm, fight, head, {"name": "Rat"})
    rename(table, "tags", "Cold", "Ice")
    history.undo(table.gm, history.entries(table.gm)[0])
    fight.refresh_from_db()
    assert fight.combatants[-1]["conditions"][0]["effects"][0]["tags"] == ["Ice"]


def test_what_an_undo_brings_back_has_the_new_name(table, sneak):
    change_character(table.gm, table.kariol, {"skills": {"Stealth": 5}})
    clear_condition(table.gm, table.kariol.conditions.get())
    rename(table, "skills", "Stealth", "Sneak")
    rename(table, "tags", "Cold", "Ice")
    for entry in history.entries(table.gm)[:2]:
        history.undo(table.gm, entry)
    assert rating(pages_as(table.gm).get(sneak, ROLL | {"skill": "Sneak", "tags": "Ice"})) == 17 + 4 + 2 - 1


@pytest.mark.parametrize("ranks", [(4, 1), (1, 4)])
def test_two_skills_that_become_one_keep_the_higher_rank(table, ranks):
    change_campaign(table.gm, {"skills": ["Stealth"]})
    change_character(table.gm, table.kariol, {"skills": dict(zip(["Stealth", "sneak"], ranks, strict=True))})
    rename(table, "skills", "Stealth", "Sneak")
    table.kariol.refresh_from_db()
    assert table.kariol.skills == {"Sneak": 4}


def test_a_name_stays_while_an_item_of_the_sites_depends_on_it(table, sneak):
    boots = Item.objects.create(name="Boots")
    boots.write({"effects": [{"value": 5, "skills": ["stealth"]}]})
    give(table.gm, table.kariol, boots)
    client, typed = pages_as(table.gm), {"skills-0-name": "Sneak", "tags-0-name": "Ice"}
    refused = submit(client, table.page("settings/terms/"), typed, "skills-0-name")
    assert "Boots" in problems(refused)
    assert form_values(refused, "skills-0-name")["tags-0-name"] == "Ice"
    assert "Boots" in rename(table, "skills", "Stealth", "Sneak").json()["name"][0]
    assert rating(client.get(sneak, ROLL)) == 17 + 4 + 5 - 1
    assert rename(table, "skills", "Stealth", "STEALTH").status_code == 204
