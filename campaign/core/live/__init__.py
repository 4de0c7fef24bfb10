"""Live updates: a write says who should look again, and their open streams pass that on."""

from campaign.core.live.telling import end_streams, gathered, tell, tell_everyone, tell_gms

__all__ = ["end_streams", "gathered", "tell", "tell_everyone", "tell_gms"]
