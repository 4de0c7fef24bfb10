import pytest
from django.db import transaction

from tests.guards.visits import Visitor, snapshot
from tests.guards.world import plant


@pytest.fixture(scope="module")
def _planted(django_db_setup, django_db_blocker):
    """Planted once for all the routes; each test runs in a savepoint inside this transaction."""
    with django_db_blocker.unblock(), transaction.atomic():
        ours = plant()
        before = snapshot()
        theirs = plant("theirs")
        their_rows = snapshot().keys() - before.keys()
        callers = ours.members | {"another campaign's GM": theirs.members["GM"], "nobody": None}
        yield ours, theirs, their_rows, {who: Visitor(who, member) for who, member in callers.items()}
        transaction.set_rollback(True)


@pytest.fixture
def world(_planted, db):
    return _planted[0]


@pytest.fixture
def foreign(_planted, db):
    return _planted[1]


@pytest.fixture
def foreign_rows(_planted):
    return _planted[2]


@pytest.fixture
def visitors(_planted, db):
    return _planted[3]
