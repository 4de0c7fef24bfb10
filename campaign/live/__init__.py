"""Live updates: a write says who should look again, and their open streams pass that on."""

from campaign.live.notifications import batched, end_streams, notify, notify_everyone, notify_gms

__all__ = ["batched", "end_streams", "notify", "notify_everyone", "notify_gms"]
