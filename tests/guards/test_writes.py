"""Views, API routes, forms, admin actions and commands write only by calling a service."""

import ast
import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[2] / "campaign"
CALLERS = re.compile(r"\b(\w*views|api|\w*admin|\w*forms?|commands|templatetags)\b|^home/(?!sample)")
# Dicts and sets have `update`, `add` and `remove` too, so those count only on a manager or a queryset.
WRITE = re.compile(
    r"(?!(services|history|contents|super\(\))\.)"
    r".*\.(save|delete|create|create_user|bulk_create|bulk_update|\w+_or_create)"
    r"|.*(objects|_manager|\)|^queryset|^rows)\.(update|add|remove|set|clear)"
    r"|update"
)


def writes_in(source):
    calls = (ast.unparse(node.func) for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call for call in calls if WRITE.fullmatch(call)]


def test_only_services_write():
    files = [path for path in PACKAGE.rglob("*.py") if CALLERS.search(path.relative_to(PACKAGE).as_posix())]
    assert PACKAGE / "campaigns/views.py" in files
    assert [(path, call) for path in files for call in writes_in(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    "source",
    ["row.save()", "Scene.objects.create()", "scenes.filter(pk=1).update(name='')", "update(row, changes)"],
)
def test_a_direct_write_is_noticed(source):
    assert writes_in(source)
