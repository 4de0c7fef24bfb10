import gzip
import hashlib
import re
from urllib.parse import urljoin

import pytest
from django.templatetags.static import static

from tests.conftest import pages_as
from tests.pages import read

GZIP = {"Accept-Encoding": "gzip, br"}


@pytest.fixture(autouse=True)
def _as_on_a_server(settings):
    settings.WHITENOISE_AUTOREFRESH = False


@pytest.mark.parametrize("url", ["/", "/admin/login/"])
def test_all_that_a_page_loads_is_named_by_its_content_and_kept_for_a_year(client, url):
    links = re.findall(r'"(/static/[^"]+)"', client.get(url).text)
    assert len(links) > 3
    for link in links:
        plain = client.get(link)
        content = plain.getvalue()
        assert link.endswith(f"?v={hashlib.sha256(content).hexdigest()[:12]}")
        assert plain["Cache-Control"] == "max-age=31536000, public, immutable"
        if ".css?" in link or ".js?" in link:
            assert gzip.decompress(client.get(link, headers=GZIP).getvalue()) == content


def test_the_fonts_of_the_style_sheet_are_compressed_and_kept(client):
    sheet = static("css/site.css")
    fonts = re.findall(r'url\("([^"]+\.woff2)"\)', client.get(sheet).getvalue().decode())
    assert fonts
    for font in fonts:
        answer = client.get(urljoin(sheet, font), headers=GZIP)
        assert (answer.getvalue()[:4], answer["Content-Type"]) == (b"wOF2", "font/woff2")
        assert "immutable" in answer["Cache-Control"]


@pytest.mark.parametrize("name", ["css/site.css", "css/site.css?v=0123456789ab"])
def test_any_other_name_of_a_file_is_served_and_checked_each_time(client, name):
    answer = client.get(f"/static/{name}")
    assert answer.getvalue() == client.get(static("css/site.css")).getvalue()
    assert answer["Cache-Control"] == "max-age=0, public"
    assert client.get(f"/static/{name}", headers={"If-None-Match": answer["ETag"]}).status_code == 304


@pytest.mark.parametrize("name", ["../pyproject.toml", "css/", "nothing.css", "%00"])
def test_nothing_else_is_served(client, name):
    assert client.get(f"/static/{name}").status_code == 404


def test_a_sheet_on_the_home_screen_opens_on_that_sheet(table):
    client, sheet = pages_as(table.player, accept_language="he"), table.kariol.get_absolute_url()
    for page, start in ((sheet, sheet), (table.page("members/"), table.page()), ("/account/", "/")):
        manifest = client.get(read(client.get(page)).one("link", rel="manifest").attrs["href"]).json()
        assert (manifest["start_url"], manifest["name"]) == (start, "מלסטרה")
    for icon in manifest["icons"]:
        png = client.get(icon["src"]).getvalue()
        assert icon["sizes"] == f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}"
    assert client.get("/manifest.webmanifest?from=//elsewhere.example/").json()["start_url"] == "/"
