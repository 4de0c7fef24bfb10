"""Who changed what and when, and undoing it. `records.py` says how a model takes part."""

from campaign.campaigns.history.reading import ShownChange, entries, latest, show
from campaign.campaigns.history.records import Record, recorded_as, watching_users
from campaign.campaigns.history.undoing import undo
from campaign.campaigns.history.writing import change, delete, forget, keep_for_gms, make, together

__all__ = [
    "Record",
    "ShownChange",
    "change",
    "delete",
    "entries",
    "forget",
    "keep_for_gms",
    "latest",
    "make",
    "recorded_as",
    "show",
    "together",
    "undo",
    "watching_users",
]
