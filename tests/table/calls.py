from tests.conftest import api_as

SAVE = {"kind": "save", "attributes": ["dexterity"], "skill": "athletics"}


def call(table, *characters, **body):
    """Kariol's rating for this save is 23, and Noa's 10."""
    named = {"characters": [it.pk for it in characters]} if characters else {}
    response = api_as(table.gm).post(
        table.api("roll-calls/"), {"check": SAVE, "dice": "3d12", **named, **body}
    )
    assert response.status_code == 201, response.json()
    return response.json()["id"]


def roll(table, member, call_id, character, **body):
    return api_as(member).post(table.api(f"roll-calls/{call_id}/rolls/"), {"character": character.pk, **body})


def log(table, member, query=""):
    return api_as(member).get(table.api(f"rolls/{query}")).json()["results"]
