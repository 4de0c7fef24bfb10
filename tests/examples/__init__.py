"""Requests to the calculators, with the right answers. Cases named "book" are the rulebook's own."""

import json
from pathlib import Path

import pytest


def every_case(name):
    cases = json.loads(Path(__file__).with_name(f"{name}.json").read_text(encoding="utf-8"))
    return pytest.mark.parametrize(
        ("asked", "expected"), [pytest.param(it["request"], it["expect"], id=it["name"]) for it in cases]
    )
