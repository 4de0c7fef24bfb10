import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db.models import Q

from campaign.catalogues.models import Catalogue
from campaign.transfer.catalogue.columns import KINDS
from campaign.transfer.catalogue.files.grid import MAX_BYTES
from campaign.transfer.catalogue.planning import plan_for
from campaign.transfer.catalogue.reading import Choices, read
from campaign.transfer.catalogue.services import import_into
from campaign.transfer.catalogue.shelves import Shelf

# A terminal shows these as boxes, and they would break a search of the output.
_ISOLATES = str.maketrans("", "", "\u2066\u2068\u2069")


class Command(BaseCommand):
    help = "Loads items or creatures from a CSV, TSV, XLSX, ODS or JSON file into the site's catalogue."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=list(KINDS))
        parser.add_argument("file", metavar="FILE", help="- reads standard input")
        parser.add_argument("--dry-run", action="store_true", help="say what would change, and save nothing")
        parser.add_argument("--json", action="store_true", help="print the rows as read")
        parser.add_argument("--catalogue", metavar="NAME", help="a named catalogue, not the general one")
        parser.add_argument("--sheet", metavar="NAME", default="", help="which sheet of a workbook")

    def handle(self, *args: Any, kind: str, file: str, dry_run: bool, **options: Any) -> None:
        shelf = Shelf(KINDS[kind], catalogue=_catalogue(options["catalogue"]))
        reading = read(shelf.kind, _content(file), Choices(options["sheet"]), shelf.applies_reader())
        plan = plan_for(shelf, reading) if dry_run else import_into(shelf, reading)
        if plan.problems:
            lines = ["Nothing was saved.", *map(str, plan.problems)]
            raise CommandError("\n".join(lines).translate(_ISOLATES))
        if options["json"]:
            self.stdout.write(json.dumps(reading.entries(), ensure_ascii=False, indent=2))
        else:
            counts = f"{len(plan.new)} new, {len(plan.changed)} changed, {plan.unchanged} unchanged."
            self.stdout.write(f"{counts} This was a dry run: nothing was saved." if dry_run else counts)
        for note in plan.notes:
            (self.stderr if options["json"] else self.stdout).write(note.translate(_ISOLATES), str)


def _content(file: str) -> bytes:
    """One byte past the limit is enough to be refused."""
    if file == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    try:
        with Path(file).open("rb") as source:
            return source.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None


def _catalogue(name: str | None) -> Catalogue | None:
    if not name:
        return None
    if found := Catalogue.objects.filter(Q(name=name) | Q(name_en=name)).first():
        return found
    known = ", ".join(Catalogue.objects.values_list("name", flat=True)) or "none"
    raise CommandError(
        f"There is no catalogue named {name!r}. Make it in the admin panel. There are: {known}."
    )
