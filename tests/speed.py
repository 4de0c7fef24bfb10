"""A pytest plugin: what keeps a run short."""

import gc

import pytest


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """Each worker starts a Postgres of its own, which a few named files would not repay."""
    return 0 if config.args_source == pytest.Config.ArgsSource.ARGS else None


def pytest_configure():
    gc.set_threshold(50_000)


def pytest_collection_finish():
    # Or every full collection walks all the modules and tests again.
    gc.freeze()
