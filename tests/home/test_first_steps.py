import pytest

from campaign.adventures.services import add_scene, create_adventure
from campaign.campaigns import quotas
from campaign.campaigns.content import sections
from campaign.campaigns.models import Campaign
from campaign.campaigns.services import create_campaign, invite
from campaign.characters.services import change_character, create_character
from campaign.encounters.models import Encounter
from campaign.table.services import fights
from tests.conftest import new_user, pages_as
from tests.pages import read, text


def next_step(member):
    page = read(pages_as(member).get(member.campaign.get_absolute_url()))
    return [step.one("a").text for step in page.all(aria_current="step")]


def test_a_new_gm_is_led_to_the_table_and_then_left_alone(db):
    gm = create_campaign(new_user("maya"), "New")
    assert next_step(gm) == ["Make the characters"]
    create_character(gm, name="Kariol")
    assert next_step(gm) == ["Invite players"]
    invite(gm, "player")
    assert next_step(gm) == ["Plan an adventure"]
    add_scene(gm, create_adventure(gm))
    assert next_step(gm) == ["Play at the table"]
    fights.start(gm)
    assert next_step(gm) == []


def test_a_player_is_shown_no_steps(table):
    assert next_step(table.player) == []


@pytest.mark.parametrize(("language", "name"), [("en", "The Moss Cave"), ("he", "מערת הטחב")])
def test_anyone_adds_a_sample_campaign_in_their_language(table, language, name):
    client = pages_as(table.player, accept_language=language)
    landing = client.post("/campaigns/sample/")
    sample = Campaign.objects.last()
    assert landing.url == sample.get_absolute_url()
    assert (sample.name, sample.characters.count(), sample.adventures.get().scenes.count()) == (name, 4, 5)
    assert list(sample.members.values_list("user", "role")) == [(table.player.user_id, "gm")]


@pytest.mark.parametrize("quota", [quotas.CAMPAIGNS, sections()[Encounter].quota])
def test_a_sample_past_a_quota_leaves_nothing_behind(table, monkeypatch, quota):
    monkeypatch.setattr(quota, "limit", 1)
    assert "at most 1" in text(pages_as(table.gm).post("/campaigns/sample/"))
    assert Campaign.objects.count() == 2


def test_the_gm_is_told_of_a_player_with_no_character_and_offered_one_to_hand_over(table):
    client = pages_as(table.gm)
    assert not read(client.get(table.page())).all(data_waiting=True)
    change_character(table.gm, table.noa, {"player": None})
    for path in ("", "party/"):
        page = read(client.get(table.page(path)))
        assert page.one(data_waiting=True).text.endswith(": other")
    assert "Hand to a player" in page.one(data_character=str(table.noa.pk)).text
