"""A copy into another campaign waits for that campaign's turn, like any other write to it."""

import io
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Barrier

import pytest
from django.db import connection

from campaign.adventures import services
from campaign.campaign_files.exporting import export_campaign
from campaign.campaign_files.importing import import_campaign
from campaign.campaigns import access
from campaign.campaigns.models import GM, Member
from tests.conftest import api_as

pytestmark = pytest.mark.django_db(transaction=True)


def copier(source, target):
    """Copies an adventure of one scene, from a thread of its own."""
    Member.objects.create(campaign=target.campaign, user=source.user, role=GM)
    adventure, client = services.create_adventure(source), api_as(source)
    services.add_scene(source, adventure)

    def copy():
        address = f"/api/v1/campaigns/{source.campaign_id}/adventures/{adventure.pk}/copy/"
        try:
            return client.post(address, {"campaign": target.campaign_id}).status_code
        finally:
            connection.close()

    return copy


def test_a_copy_that_arrives_during_an_export_does_not_damage_the_file(table):
    copy, copies = copier(table.outsider, table.gm), []

    class Interrupted(io.BytesIO):
        def write(self, content):
            if b'"scenes": [' in content:
                copies.append(threads.submit(copy))
                wait(copies, timeout=1)
            return super().write(content)

    file = Interrupted()
    with ThreadPoolExecutor(1) as threads:
        export_campaign(table.campaign.pk, file)
    assert [it.result() for it in copies] == [201]
    assert not import_campaign(io.BytesIO(file.getvalue()), table.gm.user).adventures.exists()


def test_of_two_copies_that_cross_one_is_made_and_the_other_refused(table, monkeypatch):
    copies = [copier(table.outsider, table.gm), copier(table.gm, table.outsider)]
    both_inside, as_gm_of = Barrier(2, timeout=30), access.as_gm_of

    def together(*arguments):
        both_inside.wait()
        return as_gm_of(*arguments)

    monkeypatch.setattr("campaign.adventures.api.copies.as_gm_of", together)
    with ThreadPoolExecutor(2) as threads:
        assert sorted(threads.map(lambda copy: copy(), copies)) == [201, 400]
