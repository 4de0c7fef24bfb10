"""A pytest plugin: `melestra serve --workers 2` on the test's own database, so fixtures and sessions hold."""

import signal
from urllib.parse import quote, urlencode

import pytest
from django.conf import settings
from django.db import connection

from campaign.hosting import config
from tests.hosting.sites import Site


class RealSite:
    def __init__(self, data, workers=2, **variables):
        parts = {name: value for name, value in config.connection().items() if name != "dbname"}
        url = f"postgres:///{connection.settings_dict['NAME']}?{urlencode(parts, quote_via=quote)}"
        self.site = Site(data, DATABASE_URL=url, MELESTRA_SECRET_KEY=settings.SECRET_KEY, **variables)
        self.port, self.workers = 0, workers

    @property
    def url(self):
        return f"http://localhost:{self.port}"

    def start(self):
        """On the same port as before, if it has run."""
        self.server = self.site.serve(f"--port={self.port}", f"--workers={self.workers}")
        self.port = self.server.port
        assert self.server.get("/healthz")[0] == 200
        return self

    def is_running(self):
        return bool(self.port) and self.server.process.poll() is None

    def stop(self, number=signal.SIGTERM):
        return self.server.stop(number)

    def restart(self):
        self.stop()
        self.start()


@pytest.fixture
def make_real_site(transactional_db, tmp_path):
    sites = []

    def make_real_site(workers=2, **variables):
        sites.append(RealSite(tmp_path / f"server{len(sites)}", workers, **variables))
        return sites[-1].start()

    yield make_real_site
    for real_site in sites:
        real_site.site.close()


@pytest.fixture
def real_site(make_real_site):
    return make_real_site()
