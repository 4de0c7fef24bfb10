import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.hosting.sites import ROOT


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.slow
def test_a_wheel_outside_the_checkout_serves_the_site_in_hebrew(site, tmp_path):
    source, venv = tmp_path / "source", tmp_path / "venv"
    # As in a fresh clone, with nothing compiled.
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".venv", ".git", ".*_cache", "__pycache__", "*.mo")
    )
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    run(sys.executable, "-m", "pip", "--python", venv / "bin/python", "install", "--no-deps", source)
    shutil.rmtree(source)
    # Our dependencies are lent to it. The checkout is not, since .pth files do not nest.
    (packages,) = venv.glob("lib/python*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert run(venv / "bin/python", "-I", "-c", "import campaign; print(campaign.__file__)").startswith(
        str(venv)
    )

    site.program = [venv / "bin/melestra"]
    server = site.serve("--demo")

    assert "player1" in server.output
    assert server.get("/static/js/stream.js") == (200, (ROOT / "static/js/stream.js").read_text())
    status, hebrew = server.get("/", {"Accept-Language": "he"})
    assert status == 200
    assert 'dir="rtl"' in hebrew
    assert "מלסטרה" in hebrew
    assert list(packages.glob("campaign/locale/he/LC_MESSAGES/django.mo"))
    assert 'dir="rtl"' not in server.get("/", {"Accept-Language": "en"})[1].partition("<head")[0]
