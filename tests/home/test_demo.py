import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

import rules
from campaign.accounts.models import User
from campaign.campaigns.models import Campaign
from campaign.characters.models import Possession
from campaign.home.management.commands.demo import ACCOUNTS
from campaign.journal.access import pages
from tests.conftest import new_user, pages_as
from tests.pages import bands, rating


@pytest.mark.parametrize("language", ["en", "he"])
def test_the_demo_has_a_party_of_four_a_curse_and_every_band(book_items, monkeypatch, language):
    monkeypatch.setenv("MELESTRA_DEMO_LANGUAGE", language)
    monkeypatch.setenv("MELESTRA_DEMO_STAGE", "prepared")
    call_command("demo")
    campaign = Campaign.objects.get()
    assert not campaign.fights.exists()
    gm = pages_as(campaign.members.get(user__username="gm"))
    assert campaign.characters.count() == 4
    kariol = campaign.characters.get(player__user__username="player1")
    assert rating(gm.get(kariol.get_absolute_url(), {"preset": "dodge_spit"})) == 27
    assert any(held.item.cursed and not held.revealed for held in Possession.objects.all())
    assert [bands(gm.get(it.get_absolute_url()))[0] for it in campaign.encounters.all()] == list(rules.Band)
    assert set(campaign.creatures.values_list("sample", flat=True)) == {True}


def test_the_demo_is_made_once_with_the_password_that_it_prints(book_items, monkeypatch, capsys):
    monkeypatch.delenv("MELESTRA_DEMO_PASSWORD", raising=False)
    call_command("demo")
    password = capsys.readouterr().out.split()[-1]
    call_command("demo")
    assert Campaign.objects.count() == 1
    assert [user.check_password(password) for user in User.objects.all()] == [True] * 3


def test_the_demo_never_takes_over_a_real_account(book_items):
    new_user("GM")
    call_command("demo")
    assert not Campaign.objects.exists()


@pytest.mark.parametrize(("language", "boy"), [("en", "Tuvia"), ("he", "טוביה")])
def test_the_demo_is_one_evening_into_its_story(book_items, monkeypatch, language, boy):
    monkeypatch.setenv("MELESTRA_DEMO_LANGUAGE", language)
    call_command("demo")
    campaign = Campaign.objects.get()
    gm, kariol, noa = (campaign.members.get(user__username=it) for it in ACCOUNTS)
    evening, scenes = campaign.evenings.get(), list(campaign.adventures.get().scenes.all())
    assert evening.number == 1
    assert evening.closes_at < timezone.now() < campaign.next_evening.at
    assert [it.played for it in scenes] == [True, True, False, False, False]
    assert not campaign.changes.exists()
    assert [pages(it).count() for it in (gm, kariol, noa)] == [7, 4, 3]

    for member, rows in ((gm, [*scenes, scenes[0].adventure]), (kariol, []), (noa, [])):
        client = pages_as(member)
        read = "".join(client.get(it.get_absolute_url()).text for it in [evening, *pages(member), *rows])
        assert "link missing" not in read
        assert (boy in read) == member.is_gm


def test_the_demo_refuses_an_unknown_stage(db, monkeypatch):
    monkeypatch.setenv("MELESTRA_DEMO_STAGE", "over")
    with pytest.raises(CommandError, match="played or prepared"):
        call_command("demo")
