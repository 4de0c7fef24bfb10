from datetime import timedelta

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import OuterRef
from django.db.models.functions import JSONObject, Now

from campaign.campaigns.models import Member
from campaign.campaigns.statements import compiled, compiled_values
from campaign.characters import access, services
from campaign.characters.models import Character


def facts(row):
    return row and {name: value for name, value in vars(row).items() if not name.startswith("_")}


def test_a_kept_statement_gives_what_django_would_now(table, django_assert_num_queries):
    built = []

    @compiled("player", "player__user", unread=["notes", "player__user__password"])
    def read(member):
        built.append(member.pk)
        return (
            access.characters(member)
            .exclude(name="100%s")
            .exclude(player__user__date_joined__gt=Now() + timedelta(1))
        )

    for number in range(3):
        services.create_character(table.gm, name=f"Nobody's {number}", skills={"athletics": 2})
        for member in (table.gm, table.player, table.other_player):
            with django_assert_num_queries(1):
                found = [(facts(it), it.player and facts(it.player.user)) for it in read(member)]
            rows = access.characters(member).defer("notes", "player__user__password")
            assert found == [(facts(it), it.player and facts(it.player.user)) for it in rows]
    assert len(built) == 3

    demoted = Member.objects.get(pk=table.gm.pk)
    demoted.role = table.player.role
    assert read(demoted) == []


def test_values_are_decoded_each_time_and_an_empty_question_is_not_sent(table, django_assert_num_queries):
    def question(ids):
        own = Character.objects.filter(player=OuterRef("pk")).values(it=JSONObject(name="name"))
        return Member.objects.filter(pk__in=ids).values_list("campaign__skills", ArraySubquery(own))

    read, ids = compiled_values(question), (table.gm.pk, table.player.pk)
    for _time in range(2):
        assert [tuple(it) for it in read(ids)] == list(question(ids))
        with django_assert_num_queries(0):
            assert read(()) == []
