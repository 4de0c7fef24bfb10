"""Reads pg_dump's SQL as entries, and picks ours: a backup of 0.1.0 holds all that shared its database."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile

_HEADER = re.compile(rb"-- (?:Data for )?Name: .*; Type: ([A-Z ]+); Schema: ")
_NOT_OF_AN_ENTRY = (b"--", b"SET default_table", b"\\unrestrict ")
# The first name that has a schema before it: the table, for its indexes, constraints and triggers too.
# None of ours needs quotes.
_SUBJECT = re.compile(r"""[ '](?!pg_catalog\.)(?P<schema>(?:[^\s."']+|(?:"[^"]*")+)\.)(?P<name>"|[\w$]+)""")
_OF_A_TABLE = {"TABLE", "TABLE DATA", "SEQUENCE", "SEQUENCE SET", "DEFAULT", "INDEX"}
_ROWS_AT_ONCE = 200


@dataclass(frozen=True)
class DumpEntry:
    kind: str
    sql: str
    # For a COPY. Read them before the next entry.
    rows: Iterable[bytes] = ()

    @property
    def subject(self) -> tuple[str, str]:
        """The schema as it is written, dot and all, and the name."""
        found = _SUBJECT.search(self.sql)
        return (found["schema"], found["name"]) if found else ("", "")

    def written(self) -> Iterator[bytes]:
        yield f"\n-- Name: {self.subject[1]}; Type: {self.kind}; Schema: -\n{self.sql}\n".encode()
        if self.kind == "TABLE DATA":
            yield from self.rows
            yield b"\\.\n"

    def in_current_schema(self) -> "DumpEntry":
        return replace(self, sql=re.sub(rf"(?<=[ ']){re.escape(self.subject[0])}", "", self.sql))


def entries(chunks: Iterable[bytes]) -> Iterator[DumpEntry]:
    """What stands before the first entry is left out: settings, DROPs and psql's own commands."""
    lines, kind, sql = _lines(chunks), "", bytearray()
    for line in lines:
        if header := _HEADER.match(line):
            if kind and sql.strip():
                yield DumpEntry(kind, sql.decode().strip())
            kind, sql = header[1].decode(), bytearray()
        elif kind == "TABLE DATA" and line.startswith(b"COPY "):
            rows = takewhile(b"\\.\n".__ne__, lines)
            yield DumpEntry(kind, line.decode().strip(), _batches(rows))
            deque(rows, maxlen=0)
        elif not line.startswith(_NOT_OF_AN_ENTRY):
            sql += line
    if kind and sql.strip():
        yield DumpEntry(kind, sql.decode().strip())


def schemas_holding(tables: Collection[str], dumped: Iterable[DumpEntry]) -> dict[str, set[str]]:
    """The schemas that hold the most of these tables, each with those that it holds."""
    held = defaultdict(set)
    for entry in takewhile(lambda it: it.kind != "TABLE DATA", dumped):
        schema, name = entry.subject
        if entry.kind == "TABLE" and name in tables:
            held[schema].add(name)
    most = max(map(len, held.values()), default=0)
    return {schema: names for schema, names in held.items() if len(names) == most}


def only(
    dumped: Iterable[DumpEntry], schema: str, tables: Collection[str], functions: Collection[str]
) -> Iterator[DumpEntry]:
    names = set(tables)
    for entry in dumped:
        where, name = entry.subject
        if where != schema:
            continue
        if entry.kind == "FUNCTION" and name in functions:
            yield replace(entry, sql=entry.sql.replace("CREATE FUNCTION", "CREATE OR REPLACE FUNCTION", 1))
        elif entry.kind == "TRIGGER" and any(f"FUNCTION {schema}{it}(" in entry.sql for it in functions):
            yield entry
        elif name in names and (entry.kind in _OF_A_TABLE or entry.kind.endswith("CONSTRAINT")):
            names.update(re.findall(r"SEQUENCE NAME .*\.(\w+)", entry.sql))
            yield entry


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        *whole, rest = (rest + chunk).split(b"\n")
        yield from (line + b"\n" for line in whole)


def _batches(rows: Iterator[bytes]) -> Iterator[bytes]:
    while batch := b"".join(islice(rows, _ROWS_AT_ONCE)):
        yield batch
