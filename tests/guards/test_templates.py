"""A view loads what its page shows. Drawing a template runs no query."""

import pytest
from django.db import connection
from django.template import Context, Template

from campaign.campaigns.models import Member
from tests.guards.routes import ROUTES
from tests.guards.world import ids_for


@pytest.fixture
def queried(monkeypatch, db):
    """Each query that ran inside a template, with the innermost one's name."""
    drawing, found, render = [], set(), Template.render

    def noted(template, context):
        drawing.append(template.name)
        try:
            return render(template, context)
        finally:
            drawing.pop()

    def note(execute, sql, *arguments):
        # Django's own choice fields read their rows as they are drawn.
        if drawing and drawing[-1] != "components/field.html":
            found.add(f"{drawing[-1]}: {sql.partition(' FROM ')[2][:60]}")
        return execute(sql, *arguments)

    monkeypatch.setattr(Template, "render", noted)
    with connection.execute_wrapper(note):
        yield found


def test_a_query_in_a_template_is_seen(queried):
    Template("{{ members.count }}", name="planted").render(Context({"members": Member.objects}))
    assert queried == {'planted: "campaigns_member"'}


@pytest.mark.parametrize("who", ["GM", "player"])
@pytest.mark.slow
def test_no_page_queries_while_it_is_drawn(world, visitors, queried, who):
    urls = (route.url(ids_for(route, world)) for route in ROUTES if not route.api)
    drawn = [visitors[who].visit("GET", url).status for url in urls if not url.startswith("/admin/")]
    assert drawn.count(200) > 15
    assert not queried, "\n".join(sorted(queried))
