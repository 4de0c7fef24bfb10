"""What scripts/messages runs: updates the Hebrew .po file from the source, or checks it."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import django
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.commands import makemessages

from scripts.compile_messages import ROOT, compile_messages
from scripts.message_problems import problems

CATALOGUE = Path("campaign/locale/he/LC_MESSAGES/django.po")
SOURCES = ("campaign", "templates")
HEADER = r"""msgid ""
msgstr ""
"Language: he\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"""


class MakeMessages(makemessages.Command):
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]


def updated(root: Path) -> str:
    """The catalogue that the source asks for. Made in a copy: makemessages writes beside each template."""
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        for name in SOURCES:
            shutil.copytree(root / name, name, ignore=shutil.ignore_patterns("__pycache__"))
        if not CATALOGUE.exists():
            CATALOGUE.parent.mkdir(parents=True, exist_ok=True)
            CATALOGUE.write_text(HEADER, encoding="utf-8")
        settings.LOCALE_PATHS = [Path("campaign/locale").resolve()]
        call_command(
            MakeMessages(), locale=["he"], no_location=True, no_obsolete=True, no_wrap=True, verbosity=0
        )
        # Sorted and undated, so that the file changes only when its texts do.
        text = subprocess.check_output(["msgcat", "--sort-output", "--no-wrap", CATALOGUE], encoding="utf-8")
    return re.sub(r'^"POT-Creation-Date: .*\n', "", text, flags=re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/messages")
    parser.add_argument("--check", action="store_true", help="change nothing; fail if anything is lacking")
    parser.add_argument("--root", type=Path, default=ROOT, help="the checkout to work on")
    options = parser.parse_args()
    if not shutil.which("xgettext"):
        sys.exit("This needs GNU gettext: `sudo apt install gettext`, or `brew install gettext`.")
    # None of the site's own settings matter here, so this works even while an app does not import.
    settings.configure()
    django.setup()
    root = options.root.resolve()
    path = root / CATALOGUE
    try:
        text = updated(root)
    except CommandError as error:
        sys.exit(str(error))
    found = problems(text)
    if not options.check:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        compile_messages(root)
    elif not path.exists() or path.read_text(encoding="utf-8") != text:
        found.append(f"{CATALOGUE} is out of date: run scripts/messages")
    for problem in found:
        print(problem, file=sys.stderr)
    sys.exit(1 if found and options.check else 0)


if __name__ == "__main__":
    main()
