"""How far an adventure has been played."""

from collections.abc import Sequence

from campaign.adventures.models import Adventure, Scene
from campaign.core.models import update


def going_on_from(scenes: Sequence[Scene], current: int | None) -> Scene | None:
    """The first scene that is still ahead, counting from the current one. None once all are behind."""
    place = next((at for at, it in enumerate(scenes) if it.pk == current), 0)
    return next((it for it in [*scenes[place:], *scenes[:place]] if it.ahead), None)


def follow_play(adventure: Adventure, *, at_table: bool = False) -> None:
    """Sets its status by its scenes."""
    ahead = [it.ahead for it in adventure.scenes.only("adventure", "played", "skipped")]
    if not any(ahead):
        update(adventure, {"status": "finished"})
    elif at_table or not all(ahead) or adventure.status == "finished":
        update(adventure, {"status": "playing"})
