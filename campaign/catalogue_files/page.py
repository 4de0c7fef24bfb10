"""The import page, which a campaign and the admin panel share."""

import json
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any

from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation

from campaign.catalogue_files.display import result_context
from campaign.catalogue_files.exporting import FORMATS, download
from campaign.catalogue_files.formats.grid import MAX_BYTES, too_large
from campaign.catalogue_files.forms import ImportForm
from campaign.catalogue_files.parsing import Choices, parse_file
from campaign.catalogue_files.planning import plan_for
from campaign.catalogue_files.scopes import Scope
from campaign.catalogue_files.services import finish, importing

# What static/js/import.js asks for: a line for each step of progress, then one with the result.
LINES = "application/x-ndjson"
Work = Generator[tuple[int, int], None, dict[str, Any]]


def import_page(request: HttpRequest, scope: Scope, form: ImportForm, template: str, **context: Any) -> Any:
    """`context` has `back`, the address of the list, and whatever `template` needs."""
    streamed = request.headers.get("Accept") == LINES
    context |= {"form": form, "kind": scope.kind, "largest": MAX_BYTES, "too_large": too_large()}
    context["guide"] = [it for it in scope.kind.columns.values() if it.hint]
    work = _nothing()
    if form.is_valid():
        editor_id = None if scope.gm else request.user.pk
        work = _work(scope, form.content(), form.choices(scope.kind), request.POST.get("apply"), editor_id)
    if streamed:
        lines = _lines(work, context, translation.get_language() or "en")
        return StreamingHttpResponse(lines, LINES, headers={"X-Accel-Buffering": "no"})
    return render(request, template, context | finish(work))


def _nothing() -> Work:
    yield from ()
    return {}


def _work(scope: Scope, content: bytes, choices: Choices, agreed: str | None, editor_id: int | None) -> Work:
    parsed = parse_file(scope.kind, content, choices, scope.filter_parser())
    if agreed is None:
        return result_context(parsed, plan_for(scope, parsed))
    plan, applied = yield from importing(scope, parsed, only_if=agreed, editor_id=editor_id)
    return result_context(parsed, plan) | {"applied": applied, "outdated": not applied and not plan.problems}


def _lines(work: Work, context: dict[str, Any], language: str) -> Iterator[str]:
    """Runs after the view has returned, so a campaign is locked only while entries are saved."""
    with translation.override(language), closing(work):
        try:
            while True:
                done, total = next(work)
                yield json.dumps({"done": done, "total": total}) + "\n"
        except StopIteration as end:
            yield (
                json.dumps({"html": render_to_string("catalogue_files/result.html", context | end.value)})
                + "\n"
            )


def export_file(request: HttpRequest, scope: Scope) -> Any:
    extension = request.GET.get("as", "xlsx")
    if extension not in FORMATS:
        raise Http404
    return download(scope, extension, template="template" in request.GET)
