from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.models import Group
from django.test import Client

from campaign.accounts.models import User
from campaign.catalogues.models import Catalogue
from campaign.creatures.models import Creature
from campaign.items.models import Item


@pytest.fixture
def editor(db):
    """A catalogue editor's browser. A test that commits empties the tables, the migration's group too."""
    migration = import_module("campaign.catalogue_files.migrations.0001_catalogue_editors")
    migration.add_editors(apps, None)
    user = User.objects.create_user("editor", is_staff=True)
    user.groups.add(Group.objects.get(name=migration.GROUP))
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def desert(db):
    catalogue = Catalogue.objects.create(name="Desert", published=True)
    Item.objects.create(name="Sand cloak", catalogue=catalogue)
    Creature.objects.create(name="Scorpion", tier="routine", tags=["sand", "night"], catalogue=catalogue)
    return catalogue
