"""Who changed what and when, and undoing it. `records.py` says how a model takes part."""

from campaign.campaigns.history.access import ShownChange, entries, latest, show
from campaign.campaigns.history.records import Record
from campaign.campaigns.history.revert import undo
from campaign.campaigns.history.services import (
    atomic,
    change,
    delete,
    forget,
    keep_for_gms,
    make,
    playing,
    recheck,
    writer,
    written_by,
)

__all__ = [
    "Record",
    "ShownChange",
    "atomic",
    "change",
    "delete",
    "entries",
    "forget",
    "keep_for_gms",
    "latest",
    "make",
    "playing",
    "recheck",
    "show",
    "undo",
    "writer",
    "written_by",
]
