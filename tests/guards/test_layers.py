"""Foreign keys point down the layers. The import linter misses those that are written as strings."""

import tomllib
from pathlib import Path

from tests.guards.visits import MODELS


def depths():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))
    [layers] = (
        contract["layers"]
        for contract in project["tool"]["importlinter"]["contracts"]
        if contract.get("containers") == ["campaign"]
    )
    return {app.strip(): depth for depth, line in enumerate(layers) for app in line.split("|")}


def test_foreign_keys_point_only_to_lower_apps():
    depth = depths()
    keys = [
        (field, model._meta.app_label, field.related_model._meta.app_label)
        for model in MODELS
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.related_model in MODELS
    ]
    assert any(source != target for _field, source, target in keys)
    assert [
        str(field) for field, source, target in keys if source != target and depth[source] >= depth[target]
    ] == []
