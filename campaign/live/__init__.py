"""Live updates: a write says who should look again, and their open streams pass that on."""

from campaign.live.notifications import (
    batched,
    end_streams,
    notify,
    notify_everyone,
    notify_gms,
    notify_of_write,
)
from campaign.live.topics import Topic

__all__ = ["Topic", "batched", "end_streams", "notify", "notify_everyone", "notify_gms", "notify_of_write"]
