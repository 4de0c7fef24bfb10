import gettext
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.utils import translation

from scripts.compile_messages import compile_messages
from scripts.message_problems import problems
from scripts.update_messages import CATALOGUE, HEADER
from tests.hosting.sites import ROOT

PLURAL = 'msgid "%(n)s foe"\nmsgid_plural "%(n)s foes"\n'


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ('msgid "Save"\nmsgstr "שמירה"', None),
        ('msgid "Save"\nmsgstr ""', "untranslated"),
        ('#, fuzzy\nmsgid "Save"\nmsgstr "שמירה"', "fuzzy"),
        ('msgid "%(a)s of %(b)s"\nmsgstr "%(b)s: %(a)s"', None),
        ('msgid "%(a)s of %(b)s"\nmsgstr "%(a)s"', "placeholders differ"),
        ('msgid "Hello {name}"\nmsgstr "שלום {nam}"', "placeholders differ"),
        ('msgid "%(n)s%% of it"\nmsgstr "%(n)s% מזה"', "a % must be written %%"),
        (PLURAL + 'msgstr[0] "אויב אחד"\nmsgstr[1] "%(n)s אויבים"', None),
        (PLURAL + 'msgstr[0] "אויב אחד"\nmsgstr[1] "אויבים"', "placeholders differ"),
        (PLURAL + 'msgstr[0] "אויב אחד"\nmsgstr[1] ""', "untranslated"),
    ],
)
def test_problems_in_an_entry(entry, problem):
    found = [line.partition(":")[0] for line in problems(f"{HEADER}\n{entry}\n")]
    assert found == ([problem] if problem else [])


def test_the_compiled_file_follows_the_po_file(tmp_path):
    catalogue = tmp_path / CATALOGUE
    catalogue.parent.mkdir(parents=True)
    for word in ("שמור", "שמירה"):
        catalogue.write_text(f'{HEADER}\nmsgid "Save"\nmsgstr "{word}"\n')
        (compiled,) = compile_messages(tmp_path)
        with compiled.open("rb") as file:
            assert gettext.GNUTranslations(file).gettext("Save") == word


@pytest.mark.skipif(not shutil.which("xgettext"), reason="Install GNU gettext to test scripts/messages.")
def test_the_catalogue_follows_the_source(tmp_path):
    def messages(*options):
        command = [sys.executable, "-m", "scripts.update_messages", f"--root={tmp_path}", *options]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    for folder in ("campaign", "templates"):
        (tmp_path / folder).mkdir()
    page, catalogue = tmp_path / "templates/page.html", tmp_path / CATALOGUE
    page.write_text('{% translate "Save the sheet" %}')
    assert messages().returncode == 0
    assert messages("--check").stderr == "untranslated: 'Save the sheet'\n"

    catalogue.write_text(catalogue.read_text().replace('sheet"\nmsgstr ""', 'sheet"\nmsgstr "שמירה"'))
    page.write_text('\n\n{% translate "Save the sheet" %}')
    assert messages("--check").returncode == 0

    page.write_text('{% translate "Save the sheets" %}')
    stale = messages("--check")
    assert stale.returncode == 1
    assert "out of date" in stale.stderr
    messages()
    assert "שמירה" not in catalogue.read_text()  # neither guessed from nor kept as obsolete


def test_no_translation_ends_the_attribute_that_it_stands_in():
    """`{% translate %}` escapes nothing, and takes single quotes only inside an attribute."""
    templates = (Path(__file__).parents[2] / "templates").rglob("*.html")
    texts = {text for it in templates for text in re.findall(r"{% translate '([^']*)'", it.read_text())}
    assert texts
    with translation.override("he"):
        assert not [text for text in texts if '"' in translation.gettext(text)]
