import re

import pytest

from campaign.campaigns.access import Policy
from tests.conftest import pages_as
from tests.guards.routes import ROUTES
from tests.guards.visits import Visitor, body_for
from tests.guards.world import ids_for, plant

INSIDE = [route for route in ROUTES if "campaigns" in route.folders]


@pytest.mark.django_db
@pytest.mark.slow
def test_the_gm_gets_what_the_player_gets_and_can_change_nothing():
    world = plant()
    prefix = f"/as/{world.members['player'].pk}"
    gm, player = (Visitor(who, world.members[who]) for who in ("GM", "player"))

    def content(visit):
        inside = re.search("<main.*</main>", visit.steady_body, re.DOTALL)
        return (inside[0] if inside else visit.steady_body).replace(prefix, "")

    for route in INSIDE:
        url = route.url(ids_for(route, world))
        seen, own = gm.visit("GET", prefix + url), player.visit("GET", url)
        assert (seen.status, content(seen)) == (own.status, content(own)), str(seen)
        if route.policy == Policy.MEMBER:
            body = body_for(route, world, gm)
            for method in ("POST", "PATCH", "DELETE") if route.api else ("POST",):
                visit = gm.visit(method, prefix + url, body)
                assert not visit.changes, str(visit)
                assert visit.status == 403 or getattr(route.api, "only_reads", False), str(visit)


def test_links_lead_on_as_the_player_and_the_banner_leads_back(table):
    gm, prefix = pages_as(table.gm), f"/as/{table.player.pk}"
    assert f'href="{prefix}{table.page()}"' in gm.get(table.page("members/")).text
    page = gm.get(prefix + table.page("changes/")).text
    assert "You are viewing the site as" in page
    assert f'href="{prefix}{table.page("members/")}"' in page
    assert page.count(f'href="{table.page()}"') == 1
    assert "/as/" not in gm.get(table.page("changes/")).text


def test_outside_the_campaign_the_gm_is_themself(table):
    gm, prefix = pages_as(table.gm), f"/as/{table.player.pk}"
    assert gm.get(f"{prefix}/rules/?a=1")["Location"] == "/rules/?a=1"
    assert gm.get(f"{prefix}//elsewhere/").status_code == 404


def test_only_a_gm_views_and_only_as_their_own_players(table):
    for viewer, viewed in [
        (table.player, table.other_player),
        (table.outsider, table.player),
        (table.gm, table.outsider),
        (table.gm, table.gm),
    ]:
        assert pages_as(viewer).get(f"/as/{viewed.pk}{table.page('members/')}").status_code == 404
