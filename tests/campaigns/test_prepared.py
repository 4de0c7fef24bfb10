from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaign.campaigns.prepared import prepared
from campaign.characters.access import characters
from campaign.characters.services import create_character
from campaign.encounters.access import encounters


def among(member, ids, beyond):
    return characters(member).filter(pk__in=ids, pk__gt=beyond)


def test_it_gives_each_caller_what_the_plain_query_would(table):
    stranger = create_character(table.outsider, name="Stranger")
    everyone = [table.kariol.pk, table.noa.pk, stranger.pk]
    fetch, answers = prepared(among), set()
    for member in (table.gm, table.player, table.other_player, table.outsider):
        for ids in ([], everyone[:1], everyone[1:2], everyone, [table.noa.pk] * 3, [10**30]):
            for beyond in (0, table.kariol.pk):
                assert fetch(member, ids, beyond) == list(among(member, ids, beyond))
                answers.add(tuple(fetch(member, ids, beyond)))
    assert answers == {(), (table.kariol,), (table.noa,), (table.kariol, table.noa), (stranger,)}


def test_it_is_built_once_and_read_every_time(table):
    built = []
    fetch = prepared(lambda member: built.append(member) or characters(member))
    assert [it.name for it in fetch(table.player)] == ["Kariol"]
    characters(table.player).update(name="Renamed")
    assert [it.name for it in fetch(table.player)] == ["Renamed"]
    assert len(built) == 1


def test_each_thread_reads_on_its_own_connection(table):
    fetch = prepared(characters)

    def elsewhere():
        try:
            return fetch(table.gm)
        finally:
            connection.close()

    assert len(fetch(table.gm)) == 2
    with ThreadPoolExecutor() as threads:
        assert threads.submit(elsewhere).result() == []  # the test's rows are not committed


def test_a_prefetch_is_refused_since_it_would_use_the_stand_in_ids(table):
    with pytest.raises(TypeError, match="cannot prefetch"):
        prepared(encounters)(table.gm)
