"""People's Markdown, as Obsidian writes it."""

from campaign.core.markdown.comments import comments, public
from campaign.core.markdown.rendering import Budget, render
from campaign.core.markdown.source import as_worded, plain_text, start_of

__all__ = ["Budget", "as_worded", "comments", "plain_text", "public", "render", "start_of"]
