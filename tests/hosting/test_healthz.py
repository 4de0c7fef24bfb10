import pytest

from campaign.hosting.views import healthz


@pytest.mark.django_db
def test_healthz_is_public_and_never_cached(rf):
    response = healthz(rf.get("/healthz"))
    assert response.status_code == 200
    assert "no-store" in response["Cache-Control"]
    assert (healthz.policy, healthz.login_required) == ("public", False)
