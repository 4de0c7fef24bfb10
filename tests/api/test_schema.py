import json

import pytest
from django.core.management import call_command
from drf_spectacular.drainage import reset_generator_stats

from campaign.api import base, fields
from tests.api.calls import ok


@pytest.fixture
def document(anyone):
    return ok(anyone.get("/api/v1/schema/"))


def test_it_is_valid_openapi_and_generates_with_no_warning(tmp_path):
    reset_generator_stats()
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yaml")
    assert "/api/v1/rules/odds/" in (tmp_path / "schema.yaml").read_text(encoding="utf-8")


def test_every_operation_has_a_summary_of_its_own(document):
    summaries = [operation["summary"] for path in document["paths"].values() for operation in path.values()]
    assert len(set(summaries)) == len(summaries) > 0


def test_no_base_class_lends_its_docstring(document):
    text = json.dumps(document)
    assert [
        it
        for it in (base.ServiceViewSet, base.SignedIn, fields.Serializer, fields.Worded)
        if it.__doc__ in text
    ] == []


def test_it_says_how_to_send_a_token_and_that_the_calculators_need_none(document):
    assert document["components"]["securitySchemes"]["token"]["name"] == "Authorization"
    assert document["paths"]["/api/v1/me/"]["get"]["security"] == [{"token": []}, {"cookieAuth": []}]
    assert {} in document["paths"]["/api/v1/rules/odds/"]["get"]["security"]
