"""Requests made from the OpenAPI document, right and wrong: no 500, and no answer that departs from it.

The site runs in this process, so no request leaves it. For a longer search, set FUZZ_EXAMPLES and FUZZ_SEED.
"""

import os
from copy import deepcopy

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, connection, transaction
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from campaign.accounts.services import make_token
from campaign.api.document import document
from campaign.table.models import Fight
from tests.api.documented import (
    BODIES,
    ID_KEYS,
    OPERATIONS,
    QUERIES,
    path_values,
    plant_for_examples,
    with_real_values,
)
from tests.conftest import PASSWORD
from tests.pictures.files import plain

# Over WSGI, Schemathesis asks for gzip and does not unpack it.
PLAIN = {"Accept-Encoding": "identity"}
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "5"))
SEED = int(os.environ.get("FUZZ_SEED", "0"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
# Random text is never one of these, and a request would seldom get past its first field.
KNOWN = {
    "dice": ["3d12", "ק20", "20d100"],
    "skill": ["athletics", "Stealth"],
    "skills": ["athletics", "Stealth"],
    "tags": ["acid", "Cold"],
    "player": ["player2"],
    "counter": ["Arrows"],
    "old_name": ["Stealth", "Cold"],
    "password": [PASSWORD],
    "terrain_percent": [0, 10, 50],
}


def with_known_values(ids):
    """The document, with most ids and names in requests held to those that exist."""
    known, copy = KNOWN | {key: [ids[kind]] for key, kind in ID_KEYS.items()}, deepcopy(document())
    for name, component in copy["components"]["schemas"].items():
        for key, schema in component.get("properties", {}).items() if name.endswith("Request") else ():
            single = schema.get("items", schema)
            if key in known and single.get("type") in ("integer", "string"):
                single["enum"] = known[key] + [None] * single.get("nullable", False)
    return copy


@pytest.fixture(scope="module")
def site(django_db_setup, django_db_blocker):
    # As Django's own test client does, or the first answer would close the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    with django_db_blocker.unblock(), transaction.atomic():
        world = plant_for_examples()
        tokens = {who: make_token(member.user, "Fuzzing")[1] for who, member in world.members.items()}
        schema = schemathesis.openapi.from_dict(with_known_values(world.ids))
        schema.app = WSGIHandler()
        yield schema, world.ids, tokens
        transaction.set_rollback(True)
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


@pytest.mark.django_db
@pytest.mark.parametrize("name", OPERATIONS)
def test_every_answer_is_as_the_document_says(site, name, thorough):
    (schema, ids, tokens), (method, path, _definition) = site, OPERATIONS[name]
    operation, real_ids, statuses = schema[path][method], path_values(path, ids), {}
    if name == "campaigns_fights_create":
        Fight.objects.all().delete()

    def send(case):
        case.path_parameters = real_ids
        for who, language in (("GM", "en"), ("player", "he")):
            case.headers = {"Authorization": f"Token {tokens[who]}", "Accept-Language": language} | PLAIN
            with transaction.atomic():
                response = case.call()
                case.validate_response(response, checks=CHECKS)
                # What a commit would check.
                connection.check_constraints()
                transaction.set_rollback(True)
            statuses[response.status_code] = response.content[:200]

    body = {"body": with_real_values(BODIES[name], ids)} if name in BODIES else {}
    if name == "import_create":
        export = OPERATIONS["campaigns_export_retrieve"].path
        case = schema[export]["get"].Case(path_parameters=path_values(export, ids))
        body = {"body": case.call(headers={"Authorization": f"Token {tokens['GM']}"} | PLAIN).json()}
    media_type = "application/json" if body else None
    if name == "campaigns_pictures_create":
        body, media_type = {"body": {"file": plain()}}, "multipart/form-data"
    send(operation.Case(query=QUERIES.get(name), media_type=media_type, **body))
    assert min(statuses) < 300, f"Nobody got past the refusals, so this proves little: {statuses}"

    # The first tier makes up requests only for the calculators, which anyone may call.
    searched = thorough or "FUZZ_EXAMPLES" in os.environ or path.startswith("/api/v1/rules/")
    for mode in GenerationMode if searched and (operation.body or operation.query) else ():

        @seed(SEED)
        @settings(
            max_examples=EXAMPLES,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(operation.as_strategy(generation_mode=mode, path_parameters=real_ids))
        def search(case):
            send(case)

        search()
