"""A table as most tests need it: a GM, two players, and the GM of another campaign."""

from dataclasses import dataclass
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from django.utils import translation
from rest_framework.test import APIClient

from campaign.accounts.models import User
from campaign.campaigns.models import PLAYER, Campaign, Member
from campaign.campaigns.services import create_campaign
from campaign.catalogues.models import Catalogue
from campaign.characters.models import Character
from campaign.characters.services import create_character
from campaign.items.models import Item

PASSWORD = "a long enough phrase"


@pytest.fixture(autouse=True)
def _fresh_process():
    """A request leaves its language active."""
    yield
    translation.deactivate()


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Tests count creatures and items. Those that want the sample catalogue take the `samples` fixture."""
    with django_db_blocker.unblock():
        Catalogue.objects.all().delete()


@pytest.fixture
def samples(db):
    migration = import_module("campaign.catalogue_files.migrations.0002_first_bestiary")
    migration.add_samples(apps, None)
    return Catalogue.objects.get(name=migration.NAME)


@pytest.fixture
def client(client, db):
    """Even a calculator needs the database, for its rate limit."""
    return client


@pytest.fixture
def book_items(db):
    """The book's items by English name. A test that commits empties the tables, the migration's rows too."""
    if not Item.objects.filter(campaign=None).exists():
        import_module("campaign.items.migrations.0002_book_items").add_book_items(apps, None)
    return {item.name_en: item for item in Item.objects.filter(campaign=None)}


def new_user(username):
    return User.objects.create_user(username, password=PASSWORD)


def pages_as(member, **headers):
    client = Client(headers=headers)
    client.force_login(member.user)
    return client


def api_as(member, **headers):
    client = APIClient(headers=headers)
    client.force_login(member.user)
    return client


@dataclass
class Table:
    campaign: Campaign
    gm: Member
    player: Member
    other_player: Member
    outsider: Member
    kariol: Character
    noa: Character

    def api(self, path=""):
        return f"/api/v1/campaigns/{self.campaign.pk}/{path}"

    def page(self, path=""):
        return f"/campaigns/{self.campaign.pk}/{path}"


@pytest.fixture
def table(book_items):
    """Kariol is the player's, and Noa the other player's."""
    gm = create_campaign(new_user("gm"), "The Moss Cave")
    player, other_player = (
        Member.objects.create(campaign=gm.campaign, user=new_user(name), role=PLAYER)
        for name in ("player", "other")
    )
    kariol = create_character(
        gm, name="Kariol", player=player, dexterity=17, wisdom=12, skills={"athletics": 3}
    )
    noa = create_character(gm, name="Noa", player=other_player)
    outsider = create_campaign(new_user("outsider"), "Another campaign")
    return Table(gm.campaign, gm, player, other_player, outsider, kariol, noa)
