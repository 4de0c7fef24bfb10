"""People's Markdown, as Obsidian writes it."""

from campaign.core.markdown.comments import comments, public
from campaign.core.markdown.rendering import Budget, render
from campaign.core.markdown.source import plain_text

__all__ = ["Budget", "comments", "plain_text", "public", "render"]
