"""What can be known of the container files with no Docker engine."""

import re

import yaml

from campaign.hosting import config
from tests.hosting.sites import ROOT

SERVICES = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]


def test_compose_leaves_the_settings_to_the_host_and_takes_them_as_written():
    assert list(SERVICES["site"]["environment"]) == ["DATABASE_URL"]
    for service in SERVICES.values():
        defaults, *_, own = service["env_file"]
        assert "\nMELESTRA_PROXIES=" in (ROOT / "deploy" / defaults["path"]).read_text()
        assert own["format"] == "raw"
        assert "$" not in str(service)


def test_the_site_gets_the_databases_password_whole(monkeypatch):
    monkeypatch.delenv("PGPASSWORD", raising=False)
    monkeypatch.setenv("POSTGRES_PASSWORD", "pa$word ${x} '#")
    monkeypatch.setenv("DATABASE_URL", SERVICES["site"]["environment"]["DATABASE_URL"])
    assert config.connection()["password"] == "pa$word ${x} '#"
    monkeypatch.setenv("DATABASE_URL", "postgres://gm:its-own@database/site")
    assert config.connection()["password"] == "its-own"


def test_commands_in_the_image_run_in_a_folder_that_their_user_owns():
    image = (ROOT / "deploy/Dockerfile").read_text()
    [user], [folder] = (re.findall(rf"^{word} (\S+)", image, re.MULTILINE) for word in ("USER", "WORKDIR"))
    assert re.search(rf"install -d -o {user} -m 7\d\d {folder}$", image, re.MULTILINE)
