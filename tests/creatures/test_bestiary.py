import pytest

from campaign.catalogues.models import Catalogue
from campaign.catalogues.services import create_entry
from campaign.creatures.models import Creature
from campaign.encounters.services import create_encounter
from tests.conftest import api_as, pages_as
from tests.pages import HTMX, bands, form_values, problems, submit, text

ADMIN = "/admin/creatures/creature/"


def test_a_gm_adds_a_creature_and_finds_it_by_tag(table):
    gm = pages_as(table.gm)
    submit(gm, table.page("creatures/new/"), {"name": "Moss worm", "tier": "deadly", "tags": "מעמקים, damp"})
    create_entry(Creature, table.gm, name="Badger", tier="rabble")
    for page in ("creatures/", "encounters/creatures/"):
        found = text(gm.get(table.page(page), {"q": "מעמקימ"}, headers=HTMX))
        assert "Moss worm Deadly · 30 pts" in found
        assert "Badger" not in found


@pytest.mark.parametrize(("tier", "cause"), [(None, "required"), ("huge", "“huge”")])
def test_a_creature_needs_a_known_tier(table, tier, cause):
    response = submit(pages_as(table.gm), table.page("creatures/new/"), {"name": "Worm", "tier": tier})
    assert "Tier :" in problems(response)
    assert cause in problems(response)
    assert form_values(response, "seen")["name"] == "Worm"
    assert not Creature.objects.exists()


def test_deleting_a_creature_changes_no_plan(table):
    worm = create_entry(Creature, table.gm, name="Worm", tier="challenging")
    nest = create_encounter(table.gm, name="The nest", foes=[{"creature": worm.pk, "tier": "challenging"}])
    gm, url = pages_as(table.gm), f"{worm.get_absolute_url()}delete/"
    assert "The nest" in text(gm.get(url))
    gm.post(url)
    assert not Creature.objects.exists()
    assert bands(gm.get(nest.get_absolute_url())) == ["easy"]


def test_the_sites_creatures_reach_campaigns_and_theirs_never_reach_the_admin(table, admin_client):
    create_entry(Creature, table.gm, name="Surprise", tier="epic")
    submit(admin_client, f"{ADMIN}add/", {"name": "דרקון", "tier": "epic", "tags": "cave"}, "name")
    assert "דרקון" in text(pages_as(table.gm).get(table.page("creatures/")))
    for query, names in (({"tier__exact": "epic"}, ["דרקון"]), ({"q": "דרקונ"}, ["דרקון"]), ({"q": "x"}, [])):
        assert [it.name for it in admin_client.get(ADMIN, query).context["cl"].result_list] == names


def test_the_api_changes_only_the_scores_that_it_names(table):
    gm, points = api_as(table.gm), {"name": "HP", "value": 34, "maximum": 34}
    body = {"name": "Worm", "tier": "deadly", "attributes": {"חכמה": 7, "luck": 0}, "counters": [points]}
    made = gm.post(table.api("creatures/"), body | {"skills": {"אתלטיקה": 2}}).json()
    assert (made["attributes"], made["skills"]) == ({"wisdom": 7, "luck": 0}, {"athletics": 2})
    url = table.api(f"creatures/{made['id']}/")
    changed = gm.patch(url, {"attributes": {"luck": None, "strength": 20}, "skills": {"athletics": 0}}).json()
    assert (changed["attributes"], changed["skills"]) == ({"wisdom": 7, "strength": 20}, {})
    assert changed["counters"] == [points]
    for wrong in ({"attributes": {"wisdom": 100}}, {"attributes": {"wit": 1}}, {"counters": [points] * 2}):
        assert gm.patch(url, wrong).status_code == 400
    assert gm.get(url).json() == changed


def test_an_admin_types_a_site_creatures_statistics_a_line_each(table, admin_client):
    typed = {"name": "Guard", "tier": "routine", "attributes_text": "חכמה: 11", "skills_text": "Athletics: 2"}
    typed |= {"free_fields_text": "Spear: 1d8: two hands\n\nCoward", "counters_text": "HP: 9\nArrows: 3/20"}
    submit(admin_client, f"{ADMIN}add/", typed, "name")
    guard = Creature.objects.get()
    stored = [getattr(guard, name) for name in Creature.STATISTICS]
    assert stored == [
        {"wisdom": 11},
        {"athletics": 2},
        [{"name": "Spear", "value": "1d8: two hands"}, {"name": "Coward", "value": ""}],
        [{"name": "HP", "value": 9, "maximum": 9}, {"name": "Arrows", "value": 3, "maximum": 20}],
    ]
    url = f"{ADMIN}{guard.pk}/change/"
    assert "“many”" in text(submit(admin_client, url, {"counters_text": "HP: many"}, "name"))
    submit(admin_client, url, {"name": "Sentry", "skills_text": ""}, "name")
    guard.refresh_from_db()
    assert [getattr(guard, name) for name in Creature.STATISTICS] == [stored[0], {}, *stored[2:]]


def test_the_planners_search_offers_a_catalogue_while_the_bestiary_is_empty(table):
    Catalogue.objects.create(name="Swamp things", published=True)
    gm, search = pages_as(table.gm), table.page("encounters/creatures/")
    assert "On offer: Swamp things" in text(gm.get(search, {"q": "rat"}, headers=HTMX))
    create_entry(Creature, table.gm, name="Badger", tier="rabble")
    assert "On offer" not in text(gm.get(search, {"q": "rat"}, headers=HTMX))
