import json

import pytest

from tests.catalogue_files.kit import FILES, FIVE_ITEMS, gist
from tests.hosting.sites import Site


@pytest.mark.slow
def test_hebrew_is_printed_whatever_the_locale(tmp_path):
    site = Site(tmp_path / "data", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    try:
        result = site.run("import_catalogue", "items", str(FILES / "items-he.csv"), "--dry-run", "--json")
    finally:
        site.close()
    assert gist(json.loads(result.stdout)) == FIVE_ITEMS
