"""Makes a new cluster."""

import locale
import shutil
from pathlib import Path

from campaign.hosting.errors import HostingError, one_line
from campaign.hosting.postgres.account import Account

UTF8_LOCALES = ("C.UTF-8", "en_US.UTF-8")


def create(target: Path, programs: Path, account: Account, *, user: str, durable: bool) -> None:
    # Built aside and renamed, so that an interrupted first start leaves no half-made cluster.
    draft = target.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    with account.route_to(target.parent) as route:
        command: list[str | Path] = [
            programs / "initdb",
            f"--pgdata={route.path / draft.name}",
            f"--username={user}",
            "--encoding=UTF8",
            f"--locale={_utf8_locale()}",
            "--lc-messages=C",
            # The socket's folder admits one account, and there is no TCP port.
            "--auth-local=trust",
            "--auth-host=reject",
        ]
        result = account.run(command if durable else [*command, "--no-sync"], route.descriptors)
    if result.returncode:
        raise HostingError(f"Could not create the database in {target}: {one_line(result.stderr)}")
    draft.rename(target)


def _utf8_locale() -> str:
    """Under the plain C locale, Postgres does not count Hebrew as letters."""
    current = locale.setlocale(locale.LC_CTYPE)
    for name in UTF8_LOCALES:
        try:
            locale.setlocale(locale.LC_CTYPE, name)
        except locale.Error:
            continue
        locale.setlocale(locale.LC_CTYPE, current)
        return name
    raise HostingError(f"Postgres needs a UTF-8 locale. Install one of {', '.join(UTF8_LOCALES)}.")
