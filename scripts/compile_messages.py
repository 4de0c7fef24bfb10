"""Compiles the .po files with Babel, so that nobody needs gettext to run the site."""

import io
import os
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

ROOT = Path(__file__).resolve().parent.parent


def compile_messages(root: Path = ROOT) -> list[Path]:
    """Bring every .mo file up to date, and return them all."""
    targets = []
    for source in sorted(root.glob("campaign/locale/*/LC_MESSAGES/*.po")):
        compiled = io.BytesIO()
        with source.open("rb") as file:
            write_mo(compiled, read_po(file, abort_invalid=True))
        target = source.with_suffix(".mo")
        if not target.exists() or target.read_bytes() != compiled.getvalue():
            # Renamed into place, since a server or another test run may be reading it.
            draft = source.with_suffix(f".{os.getpid()}.mo")
            draft.write_bytes(compiled.getvalue())
            draft.replace(target)
        targets.append(target)
    return targets


if __name__ == "__main__":
    compile_messages()
