import io

import pytest

from campaign.campaign_files.importing import import_campaign
from campaign.campaigns import history
from campaign.campaigns.models import Campaign
from campaign.campaigns.services import change_campaign
from tests.campaign_files.played import exported
from tests.conftest import api_as, pages_as
from tests.pages import problems, read, row, submit, text


def state(table):
    table.kariol.refresh_from_db()
    proposed = [it["name"] for it in table.kariol.proposed_skills]
    return Campaign.objects.first().skills, table.kariol.skills, proposed


def test_a_proposed_skill_counts_only_once_the_gm_accepts_it(table):
    change_campaign(table.gm, {"players_edit_scores": False})
    url, gm = table.kariol.get_absolute_url(), pages_as(table.gm)
    typed = row("proposed_skills", 0, name="Tracking", rank="3") | row("proposed_skills", 1, name="Flying")
    submit(pages_as(table.player), f"{url}edit/", typed)
    assert state(table) == (["athletics"], {"athletics": 3}, ["Tracking", "Flying"])
    for page in ("party/", "settings/terms/"):
        assert len(read(gm.get(table.page(page))).all(data_proposal=True)) == 2
    assert "Tracking" not in text(pages_as(table.other_player).get(table.page("party/")))
    assert "Tracking proposed, at rank 3" in text(gm.get(table.page("changes/")))
    copy = import_campaign(io.BytesIO(exported(table.gm)), table.gm.user)
    assert copy.characters.first().proposed_skills == table.kariol.proposed_skills

    submit(gm, f"{url}edit/", {"wisdom": "13"})
    gm.post(f"{url}proposed-skills/", {"accept": "Tracking"})
    gm.post(f"{url}proposed-skills/", {"decline": "Flying"})
    assert state(table) == (["athletics", "Tracking"], {"athletics": 3, "Tracking": 3}, [])
    history.undo(table.gm, history.entries(table.gm)[0])
    assert state(table)[2] == ["Flying"]


def test_a_player_proposes_through_the_api_and_cannot_accept(table):
    address, player = table.api(f"characters/{table.kariol.pk}/"), api_as(table.player)
    assert player.patch(address, {"proposed_skills": [{"name": "x", "rank": 11}]}).status_code == 400
    player.patch(address, {"proposed_skills": [{"name": "Lore", "rank": 2}]})
    answers = [(table.player, "Lore"), (table.gm, "Law"), (table.gm, "lore")]
    codes = [api_as(who).post(f"{address}proposed-skills/", {"skill": it}).status_code for who, it in answers]
    assert codes == [404, 400, 204]
    assert state(table) == (["athletics", "Lore"], {"athletics": 3, "Lore": 2}, [])


def test_accepting_a_skill_with_no_rank_takes_none_away(table):
    address = table.api(f"characters/{table.kariol.pk}/")
    api_as(table.player).patch(address, {"proposed_skills": [{"name": "athletics"}]})
    api_as(table.gm).post(f"{address}proposed-skills/", {"skill": "athletics"})
    assert state(table) == (["athletics"], {"athletics": 3}, [])


def test_the_gm_adds_several_from_a_sheet_or_from_the_list(table):
    typed = row("new_skills", 0, name="Lore", rank="2") | row("new_skills", 1, name="Riding")
    submit(pages_as(table.gm), f"{table.kariol.get_absolute_url()}edit/", typed)
    submit(pages_as(table.gm), table.page("settings/terms/"), {"more_skills": "Stealth, lore, אתלטיקה, ציד"})
    assert state(table)[:2] == (
        ["athletics", "Lore", "Riding", "Stealth", "ציד"],
        {"athletics": 3, "Lore": 2},
    )


@pytest.mark.parametrize(
    "typed", ["x" * 41, ", ".join(f"Skill {n}" for n in range(200))], ids=["long", "many"]
)
def test_too_much_at_once_adds_nothing(table, typed):
    answer = submit(pages_as(table.gm), table.page("settings/terms/"), {"more_skills": typed})
    assert "at most" in problems(answer)
    assert state(table)[0] == ["athletics"]
