"""The OpenAPI document as a page.

Redoc needs inline styles and Swagger UI needs `data:` images, which the content security policy forbids.
Swagger UI also fails the accessibility checks that every page here passes.
"""

import json
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from campaign.api.document import document
from campaign.api.operations import REFUSALS
from campaign.core.policies import public

Schema = dict[str, Any]
JSON = "application/json"


@dataclass(frozen=True)
class Key:
    """`name` is a path from the top of the body, such as `foes.members[].tier`."""

    name: str
    type: str
    needed: bool
    description: str


def _resolved(schema: Schema) -> Schema:
    if "$ref" in schema:
        return dict(document()["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    return _resolved(schema["allOf"][0]) | schema if "allOf" in schema else schema


def _type(schema: Schema) -> str:
    schema = _resolved(schema)
    if "enum" in schema:
        words = " | ".join(str(it) for it in schema["enum"] if it is not None)
    elif "items" in schema:
        words = f"list of {_type(schema['items'])}"
    elif schema.get("additionalProperties"):
        words = f"by name: {_type(schema['additionalProperties'])}"
    elif 0 < schema.get("maximum", 0) < 10**8:
        words = f"{schema.get('minimum', 0)} to {schema['maximum']}"
    else:
        words = str(schema.get("format", schema.get("type", "any"))).replace("double", "number")
    return words.replace("int64", "integer") + (", or null" if schema.get("nullable") else "")


def _key(name: str, schema: Schema, needed: bool, description: str) -> Key:
    # The generator lists an enum's values again, as the end of its description.
    return Key(name, _type(schema), needed, description.partition("* `")[0].strip())


def keys_of(schema: Schema, *, sent: bool, prefix: str = "") -> Iterator[Key]:
    schema = _resolved(schema)
    if "items" in schema:
        yield from keys_of(schema["items"], sent=sent, prefix=f"{prefix.removesuffix('.')}[].")
    for name, inner in schema.get("properties", {}).items():
        needed = sent and name in schema.get("required", ())
        yield _key(prefix + name, inner, needed, _resolved(inner).get("description", ""))
        yield from keys_of(inner, sent=sent, prefix=f"{prefix}{name}.")


@dataclass(frozen=True)
class Route:
    site: str
    method: str
    path: str
    operation: Schema

    @property
    def short_path(self) -> str:
        return self.path.removeprefix("/api/v1/")

    @property
    def _parameters(self) -> list[Schema]:
        return [it for it in self.operation.get("parameters", ()) if it["in"] == "query"]

    @property
    def _bodies(self) -> dict[str, Schema]:
        return dict(self.operation.get("requestBody", {}).get("content", {}))

    @property
    def _successes(self) -> dict[str, Schema]:
        return {status: it for status, it in self.operation["responses"].items() if status < "300"}

    @property
    def _answers(self) -> dict[str, Schema]:
        return {kind: it for one in self._successes.values() for kind, it in one.get("content", {}).items()}

    @property
    def tables(self) -> list[tuple[str, list[Key]]]:
        query = [
            _key(it["name"], it["schema"], it.get("required", False), it.get("description", ""))
            for it in self._parameters
        ]
        tables = [("In the address", query)] if query else []
        for kind, body in self._bodies.items():
            tables.append(
                ("Body" if kind == JSON else f"As {kind}", list(keys_of(body["schema"], sent=True)))
            )
        keys = [key for answer in self._answers.values() for key in keys_of(answer["schema"], sent=False)]
        kinds = "" if keys else f": {', '.join(self._answers) or 'no body'}"
        return [*tables, (f"Answer, {' or '.join(self._successes)}{kinds}", keys)]

    @property
    def command(self) -> str:
        asked = {it["name"]: str(it["example"]).lower() for it in self._parameters if "example" in it}
        address = self.site + self.path + (f"?{urlencode(asked)}" if asked else "")
        method = "" if self.method == "GET" else f"-X {self.method} "
        lines = [f"curl {method}{shlex.quote(address)}"]
        if {} not in self.operation["security"]:
            lines.append('-H "Authorization: Token $TOKEN"')
        if (body := self._bodies.get(JSON, {}).get("example")) is not None:
            lines += [f"-H 'Content-Type: {JSON}'", f"-d {shlex.quote(json.dumps(body, ensure_ascii=False))}"]
        return " \\\n  ".join(lines)

    @property
    def answer(self) -> str:
        example = self._answers.get(JSON, {}).get("example")
        return json.dumps(example, ensure_ascii=False) if example else ""


@public
def reference(request: HttpRequest) -> HttpResponse:
    tags = {it["tags"][0] for operations in document()["paths"].values() for it in operations.values()}
    parts = {slugify(name): name for name in sorted(tags)}
    part = parts.get(request.GET.get("part", ""), "Calculators")
    site = request.build_absolute_uri("/").removesuffix("/")
    routes = [
        Route(site, method.upper(), path, operation)
        for path, operations in document()["paths"].items()
        for method, operation in operations.items()
        if part in operation["tags"]
    ]
    context = {"parts": parts, "part": part, "routes": routes, "refusals": REFUSALS}
    return render(request, "api/reference.html", context)
