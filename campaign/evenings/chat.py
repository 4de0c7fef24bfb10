"""An evening as plain text, for the group's chat."""

from campaign.core.markdown import plain_text
from campaign.evenings.story import Story

# Chat programs differ on these, and some draw them as boxes.
_ISOLATES = dict.fromkeys(range(0x2066, 0x206A))


def as_text(told: Story) -> str:
    """`told` must be as `anyone` knows it."""
    lines = "\n".join(f"• {plain_text(it.text) if it.written else it.text}" for it in told.events)
    return "\n\n".join(filter(None, [told.title, plain_text(told.recap), lines])).translate(_ISOLATES)
