"""The generated secret key, kept in the data folder."""

import os
import secrets

from campaign.hosting import folders, locks

FILE_NAME = "secret_key"


def generate() -> str:
    return secrets.token_urlsafe(50)


def read() -> str | None:
    if given := os.environ.get("MELESTRA_SECRET_KEY"):
        return given
    try:
        return (folders.data_folder() / FILE_NAME).read_text().strip() or None
    except OSError:
        return None


def ensure() -> None:
    """Give the site a lasting key. Call this before Django reads its settings."""
    if read():
        return
    data = folders.data_folder()
    folders.make_data_folder(data)
    with locks.hold(data / FILE_NAME) as file:
        if not read():
            file.write(generate() + "\n")
            file.flush()
            os.fsync(file.fileno())
