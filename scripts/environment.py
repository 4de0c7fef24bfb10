"""Makes .venv and installs the checkout in it, unless that is done. Needs only the standard library.

Usage: environment.py [dev]
"""

import fcntl
import hashlib
import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin/python"
STAMP = VENV / "installed.txt"
CONSTRAINTS = ROOT / "constraints.txt"


def succeeds(*command: str | Path, quiet: bool = False) -> bool:
    # Standard output belongs to the command that follows.
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.run(command, cwd=ROOT, stdout=output, stderr=output).returncode == 0
    except OSError:
        return False


def fingerprint() -> str:
    # With the checkout's path, since an environment does not survive a move.
    inputs = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes()
    return hashlib.sha256(inputs).hexdigest()


def make_environment() -> None:
    print("Making a Python environment in .venv", file=sys.stderr)
    if not succeeds(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV):
        sys.exit(f"Could not make a Python environment in {VENV}.")
    if succeeds(PYTHON, "-m", "ensurepip", quiet=True):
        return
    # Debian's Python comes without ensurepip, but another installer may be at hand.
    if importlib.util.find_spec("pip") and succeeds(
        sys.executable, "-m", "pip", "--python", PYTHON, "install", "--quiet", "pip"
    ):
        return
    if shutil.which("uv") and succeeds("uv", "pip", "install", "--quiet", "--python", PYTHON, "pip"):
        return
    sys.exit("This Python has neither ensurepip nor pip. On Debian or Ubuntu: sudo apt install python3-venv")


def install(*, dev: bool) -> None:
    stamp = STAMP.read_text().split() if STAMP.exists() and PYTHON.exists() else []
    had_dev = "dev" in stamp
    if fingerprint() in stamp and (had_dev or not dev):
        return
    if not succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        make_environment()
    dev = dev or had_dev
    print("Installing Melestra and what it needs; this takes a minute", file=sys.stderr)
    # Babel recompiles the translations when a .po file changes.
    wanted = ["--editable", ".[dev]" if dev else ".", "babel"]
    pip: list[str | Path] = [PYTHON, "-m", "pip", "--disable-pip-version-check"]
    if not succeeds(*pip, "install", "--quiet", "--constraint", CONSTRAINTS.name, *wanted):
        sys.exit("The installation failed; pip's reason is above.")
    STAMP.write_text(f"{fingerprint()} {'dev' if dev else 'serve'}\n")


def main() -> None:
    try:
        with Path(__file__).open() as this_file:
            fcntl.flock(this_file, fcntl.LOCK_EX)  # two scripts started at once install in turn
            install(dev="dev" in sys.argv[1:])
    except OSError as error:
        sys.exit(f"Cannot set up {VENV}: {error}")


if __name__ == "__main__":
    main()
