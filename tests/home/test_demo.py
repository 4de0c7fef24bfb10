import pytest
from django.core.management import call_command

import rules
from campaign.accounts.models import User
from campaign.campaigns.models import Campaign
from campaign.characters.models import Possession
from tests.conftest import new_user, pages_as
from tests.pages import bands, rating


@pytest.mark.parametrize("language", ["en", "he"])
def test_the_demo_has_a_party_of_four_a_curse_and_every_band(book_items, monkeypatch, language):
    monkeypatch.setenv("MELESTRA_DEMO_LANGUAGE", language)
    call_command("demo")
    campaign = Campaign.objects.get()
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
