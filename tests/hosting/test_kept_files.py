"""What users stored with a release opens whole in every later one."""

import json

import pytest

from campaign.game import words
from tests.conftest import PASSWORD
from tests.hosting.sites import ROOT

KEPT = ROOT / "tests/kept"
# Of each backup: its GM, and how many characters, played characters and sizes of pictures it has.
RELEASES = {"1": ("ours1", "3 1 0"), "2": ("gm", "4 2 6")}
every_release = pytest.mark.parametrize("release", sorted(path.stem for path in KEPT.glob("*.backup")))


def within(old, new):
    """`new`, without any keys that `old` did not have."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: within(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


def printed(site, *arguments):
    result = site.run(*arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.strip()


def assert_holds(site, campaign_id, release):
    kept = json.loads((KEPT / f"{release}.json").read_bytes())
    del kept["exported_at"], kept["version"]
    now = json.loads(printed(site, "export_campaign", campaign_id, "-"))
    # Every campaign has the built-in tags, those of later releases too.
    had, has = kept["campaign"]["tags"], now["campaign"]["tags"]
    assert set(has) == {*had, *words.TAGS}
    now["campaign"]["tags"] = [it for it in has if it in had]
    assert within(kept, now) == kept


@every_release
def test_a_kept_export_imports_whole(site, release):
    site.python("from campaign.accounts.models import User; User.objects.create_user('heir')")
    assert_holds(site, printed(site, "import_campaign", KEPT / f"{release}.json", "--owner=heir"), release)


@every_release
def test_a_kept_database_restores_whole(site, release):
    printed(site, "restore", KEPT / f"{release}.backup")
    assert_holds(site, site.sql("SELECT id FROM campaigns_campaign"), release)
    gm, counts = RELEASES[release]
    signing_in = f"print(auth.authenticate(username={gm!r}, password={PASSWORD!r}))"
    assert site.python(f"from django.contrib import auth; {signing_in}") == gm
    sizes = "SELECT count(*) FROM pictures_rendition"
    assert site.sql(f"SELECT count(*), count(player_id), ({sizes}) FROM characters_character") == counts
