"""Django takes longer to build an involved query than Postgres takes to answer it."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db.models import QuerySet

from campaign.campaigns.models import Member
from campaign.core.recent import Recent

Arguments = ParamSpec("Arguments")
Rows = TypeVar("Rows", bound=QuerySet[Any, Any])
MOST_QUERIES = 1500

_built: Recent[Any] = Recent(MOST_QUERIES)


def built_once(
    build: Callable[Concatenate[Member, Arguments], Rows],
) -> Callable[Concatenate[Member, Arguments], Rows]:
    """Keeps the question and never its answer: each call gets a copy that has not been run.

    It may depend on who the member is and on its other arguments, and not on a setting, a row or the time.
    """

    @wraps(build)
    def query(member: Member, /, *others: Arguments.args, **named: Arguments.kwargs) -> Rows:
        who = (member.pk, member.campaign_id, member.user_id, member.role)
        key: Hashable = (build, who, others, *named.items())
        rows: Rows = _built.get_or_make(key, lambda: build(member, *others, **named)).all()
        return rows

    return query
