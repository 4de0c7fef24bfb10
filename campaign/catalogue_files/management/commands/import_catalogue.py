import json
from argparse import ArgumentParser, BooleanOptionalAction
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db.models import Q

from campaign.catalogue_files.columns import KINDS, Kind
from campaign.catalogue_files.display import problem_lines
from campaign.catalogue_files.formats.grid import MAX_BYTES
from campaign.catalogue_files.other_columns import meanings
from campaign.catalogue_files.parsing import Choices, parse_file
from campaign.catalogue_files.planning import plan_for
from campaign.catalogue_files.scopes import Scope
from campaign.catalogue_files.services import import_into
from campaign.catalogues.models import Catalogue
from campaign.core.commands import ISOLATES, command_error, opened
from campaign.core.vocabulary import Vocabulary
from campaign.game import words


class Command(BaseCommand):
    help = "Loads items or creatures from a CSV, TSV, XLSX, ODS or JSON file into the site's catalogue."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=list(KINDS))
        parser.add_argument("file", metavar="FILE", help="- reads standard input")
        parser.add_argument("--dry-run", action="store_true", help="say what would change, and save nothing")
        parser.add_argument("--json", action="store_true", help="print the rows as read")
        parser.add_argument("--catalogue", metavar="NAME", help="a named catalogue, not the general one")
        parser.add_argument("--sheet", metavar="NAME", default="", help="which sheet of a workbook")
        for option, shape, meaning in (
            ("--column", "HEADER=MEANING", "what a column is, such as CR=tier, HP=counter or Page=ignore"),
            ("--up-to", "TIER=NUMBER", "the highest number that a tier takes, such as rabble=1/2"),
        ):
            parser.add_argument(option, metavar=shape, action="append", default=[], help=meaning)
        parser.add_argument("--header", action=BooleanOptionalAction, help="whether the first row is one")

    def handle(self, *args: Any, kind: str, file: str, dry_run: bool, **options: Any) -> None:
        scope = Scope(KINDS[kind], catalogue=_catalogue(options["catalogue"]))
        with opened(file) as source:
            content = source.read(MAX_BYTES + 1)
        parsed = parse_file(scope.kind, content, _choices(scope.kind, options), scope.filter_parser())
        plan = plan_for(scope, parsed) if dry_run else import_into(scope, parsed)
        if plan.problems:
            raise command_error(["Nothing was saved.", *problem_lines(parsed, plan)])
        if options["json"]:
            self.stdout.write(json.dumps(parsed.entries(), ensure_ascii=False, indent=2))
        else:
            counts = f"{len(plan.new)} new, {len(plan.changed)} changed, {plan.unchanged} unchanged."
            self.stdout.write(f"{counts} This was a dry run: nothing was saved." if dry_run else counts)
        for note in plan.warnings + plan.notes:
            (self.stderr if options["json"] else self.stdout).write(note.translate(ISOLATES), str)


def _choices(kind: Kind, options: dict[str, Any]) -> Choices:
    known = Vocabulary({key: key for key in meanings(kind)})
    columns, bounds = ([it.rpartition("=")[::2] for it in options[name]] for name in ("column", "up_to"))
    try:
        return Choices(
            options["sheet"],
            {header: known.read(key) for header, key in columns},
            up_to={str(words.TIERS.read(tier)): level for tier, level in bounds},
            has_header=options["header"],
        )
    except ValidationError as error:
        raise command_error(error.messages) from error


def _catalogue(name: str | None) -> Catalogue | None:
    if not name:
        return None
    if found := Catalogue.objects.filter(Q(name=name) | Q(name_en=name)).first():
        return found
    known = ", ".join(Catalogue.objects.values_list("name", flat=True)) or "none"
    raise CommandError(
        f"There is no catalogue named {name!r}. Make it in the admin panel. There are: {known}."
    )
