import pytest

from tests.conftest import pages_as


@pytest.mark.parametrize("path", ["/", "/rules/", "/admin/login/", "/api/v1/me/", "/nowhere/"])
def test_every_answer_allows_only_the_sites_own_files_and_no_frame(table, path):
    headers = pages_as(table.gm).get(path).headers
    assert set(headers["Content-Security-Policy"].split("; ")) == {
        "default-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
        "object-src 'none'",
    }
    assert headers["X-Content-Type-Options"] == "nosniff"
