"""A sample campaign, written in the current language. Kariol is the book's; the rest is our own invention."""

from campaign.home.sample.evening import create_played_sample
from campaign.home.sample.preparation import create_sample

__all__ = ["create_played_sample", "create_sample"]
