"""Short ways to call the API and to read its refusals."""

import re

ODDS = "/api/v1/rules/odds/"
RATING = "/api/v1/rules/rating/"
ENCOUNTER = "/api/v1/rules/encounter/"
GENERATE = "/api/v1/rules/generate/"
FIXES = "/api/v1/rules/fixes/"
CAMPAIGNS = "/api/v1/campaigns/"
ME = "/api/v1/me/"

SPIT = {"kind": "save", "attributes": ["dexterity"], "skill": "athletics", "tags": ["acid"]}
HEBREW = re.compile("[א-ת]")


def ok(response, status=200):
    assert response.status_code == status, response.content
    return response.json()


def make(client, address, **body):
    """The new row's own address."""
    return f"{address}{ok(client.post(address, body), 201)['id']}/"


def id_of(address):
    return int(address.split("/")[-2])


def problems(response):
    """A 400's messages, each under the dotted path of its field."""

    def walk(node, path):
        if isinstance(node, dict):
            for key, inner in node.items():
                yield from walk(inner, [*path, key])
        else:
            yield ".".join(path), node if isinstance(node, str) else " ".join(node)

    return dict(walk(ok(response, 400), []))


def codes(answer):
    return sorted(warning["code"] for warning in answer["warnings"])
