"""A pytest plugin: a test marked `slow` runs only with --slow, or when its own file is named."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the second tier: the tests marked slow")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: in the second tier, which --slow adds")


@pytest.fixture(scope="session")
def thorough(pytestconfig):
    """For a test of the first tier that searches wider in the second."""
    return pytestconfig.option.slow


def pytest_collection_modifyitems(config, items):
    if config.option.slow:
        return
    named = {(config.invocation_params.dir / it.partition("::")[0]).resolve() for it in config.args}
    left_out = {it for it in items if it.get_closest_marker("slow") and it.path.resolve() not in named}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [it for it in items if it not in left_out]
