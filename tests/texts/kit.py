import re

from campaign.journal.services import create_page
from tests.conftest import api_as, pages_as


def page(table, name, text="", **fields):
    return create_page(table.gm, name=name, text=text, **fields)


def patch(table, member, path, **changes):
    answer = api_as(member).patch(table.api(path), changes, format="json")
    assert answer.status_code == 200, answer.data
    return answer.data


def rename(table, row, name):
    patch(table, table.gm, f"journal/{row.pk}/", name=name)


def search(table, member, typed, **more):
    return api_as(member).get(table.api("search/"), {"q": typed, **more}).data["results"]


def found(table, member, typed):
    return [(it["kind"], it["name"]) for it in search(table, member, typed)]


def links_of(table, member, row):
    """Where each of a page's links leads, and what links to it."""
    data = api_as(member).get(table.api(f"texts/page-{row.pk}/links/")).data
    return [it["to"] and it["to"]["name"] for it in data["links"]], [it["name"] for it in data["linked_from"]]


def drawn_links(member, row):
    return re.findall(r'<a class="link[^>]*>[^<]*</a>', pages_as(member).get(row.get_absolute_url()).text)
