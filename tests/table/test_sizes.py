"""What a page or an action costs does not follow the size of what a campaign may hold."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.campaigns import history
from campaign.characters.services import add_condition
from campaign.table.services import fights


def test_a_hundred_rounds_pass_in_one_step_and_come_back_with_undo(table):
    fight, queries = fights.start(table.gm), []
    for rounds in (101, 102, 300):
        add_condition(table.gm, table.kariol, name=f"For {rounds}", rounds=rounds)
    for reached in (2, 102):
        with CaptureQueriesContext(connection) as made:
            fights.change(table.gm, fight, {"round": reached})
        queries.append(len(made))
    assert queries[1] <= queries[0]
    assert [it.rounds for it in table.kariol.conditions.all()] == [1, 199]
    history.undo(table.gm, history.entries(table.gm).first())
    assert [it.rounds for it in table.kariol.conditions.all()] == [100, 101, 299]
