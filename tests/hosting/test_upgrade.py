"""Data from an older version of the site, and from a newer one."""

import json
from contextlib import closing

import pytest

from campaign.hosting import schema
from campaign.hosting.backups import archive, automatic
from tests.hosting.sites import ROOT, only_line
from tests.hosting.writers import Group

UNDONE = "sessions.0001_initial"


@pytest.mark.slow
def test_older_data_is_backed_up_and_then_migrated(played):
    assert played.backups(automatic.BEFORE_MIGRATION) == []  # a new site has nothing to lose
    assert played.run("migrate", "sessions", "zero").returncode == 0

    assert played.sql("SELECT count(*) FROM django_session") == "0"
    by_hand, by_itself = played.backups(automatic.BEFORE_MIGRATION)
    assert archive.verify(by_hand) == schema.known()
    assert archive.verify(by_itself) == schema.known() - {UNDONE}

    # An older backup is brought up to date as it is restored.
    assert played.run("restore", by_itself, "--force").returncode == 0
    assert played.run("migrate", "--check").returncode == 0
    assert played.backups(automatic.BEFORE_MIGRATION) == [by_hand, by_itself]


@pytest.mark.slow
def test_a_fight_that_the_first_release_left_running_plays_on(site):
    assert site.run("restore", ROOT / "tests/kept/1.fight.sql.gz").returncode == 0
    server = site.serve()
    gm, player = (Group("1", site.run("token", name).stdout.strip()) for name in ("gm", "player1"))

    def api(who, path, body=None, method="POST"):
        with closing(server.connect()) as connection:
            sent = ("GET", None) if body is None else (method, json.dumps(body))
            connection.request(sent[0], who.path(path), sent[1], who.headers)
            response = connection.getresponse()
            assert response.status < 300, response.read()
            answer = json.loads(response.read() or "{}")
            return answer.get("results", answer)

    def rows():
        return {it["name"]: it for it in api(gm, "fights/2/combatants/")}

    worms = ["Moss worm 1", "Moss worm 2", "Moss worm 3"]
    assert list(rows()) == ["Noa", *worms, "Kariol the ranger", "Dana", "Itai", "Cave rat"]
    assert [rows()[it]["down"] for it in worms] == [1, 0, 0]
    seen = api(player, "table/")
    assert seen["foes"] == [{"name": "Moss worm", "standing": 2, "down": 1, "fled": 0}]
    assert seen["shown_text"] == "The moss underfoot begins to move."

    # The last change before the upgrade felled that worm.
    api(gm, f"changes/{api(gm, 'changes/')[0]['id']}/undo/", {})
    assert api(gm, "fights/2/")["now"]["percent"] == 82.5

    roll = api(player, "roll-calls/1/rolls/", {"character": 1, "total": 19})
    assert (roll["rating"], roll["success"]) == (19, None)
    assert api(gm, f"rolls/{roll['id']}/verdict/", {})["success"] is True

    assert [it["rounds"] for it in api(player, "characters/1/conditions/")] == [1]
    for _turn in range(len(rows()) + 1):
        api(gm, "fights/2/next-turn/", {})
    assert (api(gm, "fights/2/")["round"], api(player, "table/")["turn"]["name"]) == (3, "Noa")
    assert api(player, "characters/1/conditions/") == []

    api(gm, f"fights/2/combatants/{rows()['Moss worm 3']['id']}/", {"down": 1}, "PATCH")
    assert api(gm, "fights/2/end/", {"outcome": "won"})["foes"][0]["down"] == 1
    told = json.dumps(api(gm, "evenings/"))
    assert "The lookouts" in told
    assert "The worms' nest" in told


def test_with_no_backup_nothing_is_migrated(played):
    played.sql("DELETE FROM django_migrations WHERE app = 'sessions' RETURNING id")
    (played.data / "backups").touch()
    assert "Cannot write the backup" in only_line(played.run("serve", "--port=0"))


@pytest.mark.slow
def test_a_newer_data_folder_is_refused_until_an_older_backup_is_restored(played, tmp_path):
    assert played.run("backup", tmp_path / "older").returncode == 0
    played.sql(
        "INSERT INTO django_migrations (app, name, applied) VALUES ('items', '9999_later', now()) "
        "RETURNING id; INSERT INTO django_content_type (app_label, model) VALUES ('items', 'later');"
        "CREATE TABLE items_later (id int PRIMARY KEY, item_id bigint REFERENCES items_item);"
        "CREATE TABLE items_later_tags (later_id int REFERENCES items_later); CREATE TABLE items_of_others ()"
    )
    line = only_line(played.run("serve", "--port=0"))
    assert line.startswith(f"The data folder {played.data} is from a newer version of Melestra")
    assert "items.9999_later" in line

    assert played.run("restore", tmp_path / "older", "--force").returncode == 0
    assert played.sql("SELECT count(*), to_regclass('items_later') FROM accounts_user") == "1 None"
    assert played.sql("SELECT to_regclass('items_of_others')") == "items_of_others"
