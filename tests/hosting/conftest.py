import shutil

import pytest

from tests import migrated
from tests.hosting.outside import OutsidePostgres
from tests.hosting.sites import Site
from tests.hosting.writers import Group


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    migrated.copy_to(data := tmp_path_factory.mktemp("migrated"))
    yield data
    shutil.rmtree(data)


@pytest.fixture
def make_site(tmp_path):
    sites = []

    def make_site(name="data", **options):
        sites.append(Site(tmp_path / name, **options))
        return sites[-1]

    yield make_site
    for site in sites:
        site.close()
    shutil.rmtree(tmp_path)  # pytest would keep each cluster for three runs


@pytest.fixture
def site(make_site, migrated_folder):
    """A site that has run before, which saves making and migrating a cluster."""
    site = make_site()
    shutil.copytree(migrated_folder, site.data)
    return site


@pytest.fixture(scope="session")
def played_folder(migrated_folder, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("played") / "data")
    shutil.copytree(migrated_folder, site.data)
    yield site.data, Group.found_on(site)
    shutil.rmtree(site.data)


@pytest.fixture
def group(played_folder):
    return played_folder[1]


@pytest.fixture
def played(make_site, played_folder):
    """A site on which `group` plays."""
    site = make_site("played")
    shutil.copytree(played_folder[0], site.data)
    return site


@pytest.fixture
def outside_postgres(migrated_folder, tmp_path_factory):
    with OutsidePostgres(migrated_folder, tmp_path_factory.mktemp("outside") / "data") as postgres:
        yield postgres
