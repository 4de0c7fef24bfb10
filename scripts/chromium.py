"""Finds a Chromium for the browser tests. Run as a program, it installs Playwright's if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Playwright, sync_playwright

NAMES = (
    # With no windows to draw, it needs less than half the time.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
HOW_TO_GET_ONE = (
    "Install Chromium (`sudo apt install chromium-headless-shell`, or "
    "`.venv/bin/playwright install --with-deps chromium`), or name one in MELESTRA_BROWSER."
)
DOWNLOAD_SECONDS = 300
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
# Or Chromium emulates a graphics card.
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]
OPTIONS = QUIET + NO_GPU


def named_or_installed() -> str | None:
    if named := os.environ.get("MELESTRA_BROWSER"):
        return shutil.which(named) or named
    return next(filter(None, map(shutil.which, NAMES)), None)


def find(playwright: Playwright) -> str | None:
    own = playwright.chromium.executable_path
    return named_or_installed() or (own if Path(own).exists() else None)


def main() -> None:
    if named_or_installed():
        return
    with sync_playwright() as playwright:
        if find(playwright):
            return
    print("No Chromium found; downloading Playwright's for the browser tests", file=sys.stderr)
    command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    try:
        subprocess.run(command, capture_output=True, check=True, timeout=DOWNLOAD_SECONDS)
    except subprocess.SubprocessError:
        print(f"The download failed, so the browser tests cannot run. {HOW_TO_GET_ONE}", file=sys.stderr)


if __name__ == "__main__":
    main()
