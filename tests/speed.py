"""A pytest plugin: what keeps a run short."""

import gc
import os

import pytest


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """Each worker starts a Postgres of its own, which a few named files would not repay."""
    if config.args_source == pytest.Config.ArgsSource.ARGS:
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # One more, to use the core of a test that is waiting for a retry or for a server.
    return cores + 1


def pytest_configure():
    gc.set_threshold(50_000)


def pytest_collection_finish():
    # Or every full collection walks all the modules and tests again.
    gc.freeze()
