"""Installs conda-forge's geckodriver in the folder named, since Debian 12 has none."""

import asyncio
import shutil
import subprocess
import sys
from pathlib import Path

import rattler


async def without_micromamba(prefix: Path) -> None:
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], ["geckodriver"], virtual_packages=machine)
    await rattler.install(records, prefix, show_progress=False)


def main() -> None:
    prefix = Path(sys.argv[1]).resolve()
    if (prefix / "bin/geckodriver").exists():
        return
    if shutil.which("micromamba"):
        options = ["--yes", "--quiet", "--prefix", str(prefix), "--channel", "conda-forge"]
        subprocess.run(["micromamba", "create", *options, "geckodriver"], check=True)
    else:
        asyncio.run(without_micromamba(prefix))


if __name__ == "__main__":
    main()
