"""A pytest plugin: the Postgres server in which pytest-django makes its test database."""

import shutil
import signal
from contextlib import ExitStack

import pytest
from django.conf import settings

from campaign.hosting import config, database, folders
from campaign.hosting.errors import HostingError
from campaign.hosting.postgres import cluster
from tests import migrated


def pytest_configure():
    # Run the teardowns on SIGTERM too, or Postgres would outlive the tests.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """pytest-django asks for this just before the first test that needs the database."""
    with ExitStack() as stack:
        try:
            if config.database_url():
                database.connect().close()
            else:
                data = folders.data_folder()
                stack.callback(shutil.rmtree, data, ignore_errors=True)
                migrated.copy_to(data)
                settings.DATABASES["default"]["TEST"]["TEMPLATE"] = config.connection()["dbname"]
                stack.enter_context(cluster.joined(data, durable=False))
        except HostingError as error:
            pytest.exit(str(error), returncode=1)
        yield
