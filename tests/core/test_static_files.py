import gzip
import hashlib
import re

import pytest
from django.templatetags.static import static

from tests.conftest import pages_as
from tests.pages import read

GZIP = {"Accept-Encoding": "gzip, br"}


@pytest.mark.parametrize("url", ["/", "/admin/login/"])
def test_all_that_a_page_loads_is_named_by_its_content_and_kept_for_a_year(client, url):
    links = re.findall(r'"(/static/[^"]+)"', client.get(url).text)
    assert len(links) > 3
    for link in links:
        plain, packed = client.get(link), client.get(link, headers=GZIP)
        assert hashlib.sha256(plain.content).hexdigest()[:12] in link
        assert plain["Cache-Control"] == "public, max-age=31536000, immutable"
        assert link.endswith(".png") or gzip.decompress(packed.content) == plain.content
        if link.endswith(".css"):
            links += re.findall(r'url\("([^"]+)"\)', plain.text)
    assert any(link.endswith((".ttf", ".svg")) for link in links)


@pytest.mark.parametrize("name", ["css/site.css", "css/site.0123456789ab.css"])
def test_any_other_name_of_a_file_is_served_and_checked_each_time(client, name):
    answer = client.get(f"/static/{name}")
    assert (answer.content, answer["Cache-Control"]) == (
        client.get(static("css/site.css")).content,
        "no-cache",
    )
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
        png = client.get(icon["src"]).content
        assert icon["sizes"] == f"{int.from_bytes(png[16:20])}x{int.from_bytes(png[20:24])}"
    assert client.get("/manifest.webmanifest?from=//elsewhere.example/").json()["start_url"] == "/"
