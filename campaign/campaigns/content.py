"""The kinds of row that a campaign holds. Each of `settings.CONTENT_APPS` lists its own in `content.py`."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from django.conf import settings
from django.db.models import Model, QuerySet

from campaign.campaigns.happenings import Chronicle
from campaign.campaigns.models import Member
from campaign.core.models import fields_of
from campaign.core.quotas import Quota

if TYPE_CHECKING:
    from campaign.campaigns.history import Record

Values = dict[str, Any]


class Found(NamedTuple):
    id: int
    name: str
    url: str
    detail: str = ""


class Search(NamedTuple):
    """Finds the words of its section's `texts`, and whatever `find` reads through the app's access."""

    kind: str
    label: Any
    find: Callable[[Member, str], Iterable[Found]] | None = None
    # The lowest comes first among the results, and among the rows that a link could mean.
    rank: int = 100
    # What stands beside a result's name, for a GM.
    detail: Callable[[Any], str] | None = None


class Texts(NamedTuple):
    """A row's words, for links, versions and search. `str(row)` is its name."""

    # The rows that a member may see, and whose names they may know. It runs no query.
    rows: Callable[[Member], QuerySet]
    # Columns of Markdown: those that a player reads with the row, or may be shown, and the GM's alone.
    shared: tuple[str, ...] = ()
    secret: tuple[str, ...] = ()
    # Whether `[[its name]]` leads to it.
    linked: bool = False
    # Its page, by the campaign's id and its own. Or else `url` gives that, or the row's `get_absolute_url`.
    route: str = ""
    url: Callable[[Member, Any], str] | None = None
    # Its names, where it has one in each language.
    names: Callable[[Any], Iterable[str]] | None = None
    # More to search, from the row's own columns: for whoever sees the row, and for GMs.
    words: Callable[[Any], Iterable[str]] | None = None
    secret_words: Callable[[Any], Iterable[str]] | None = None
    # The service that takes the member, the row and its changes. With none, no versions are kept.
    change: Callable[[Member, Any, Values], object] | None = None
    # Of the rows that a player sees, those whose shared texts they may edit.
    editable: Callable[[Member], QuerySet] | None = None
    # Columns of text or JSON that change often, and whose saving need not touch the index.
    wordless: tuple[str, ...] = ()
    # Whether a player's rows have a `known_id`, which they get in place of the real one.
    known_ids: bool = False
    # The page that makes one from a `name` in its query. A link to nothing leads there.
    new_route: str = ""
    # A template for the rest of the `row`, when a GM opens a link to it at the table.
    card: str = ""
    card_context: Callable[[Member, Any], Values] | None = None

    def fields_for(self, member: Member) -> tuple[str, ...]:
        return self.shared + self.secret if member.is_gm else self.shared


class Pictured(NamedTuple):
    """For a model with a `picture` or with `pictures`. A GM sees them all."""

    # The ids of those that a player may see: a list, or better the one column of a query.
    seen: Callable[[Member], Iterable[Any]] = lambda member: ()
    # The rows on which a member may put pictures, and the service that then gets the row and its changes.
    editable: Callable[[Member], QuerySet] | None = None
    change: Callable[[Member, Any, Values], object] | None = None


@dataclass(frozen=True, eq=False)
class Section:
    """One model: its list in the campaign file, and its part in quotas, history and search."""

    name: str
    model: type[Model]
    # The path from a row to its campaign. Its first step is the row's parent.
    owner: str = "campaign"
    # How many rows one parent may have, and how many in a file, where that differs.
    quota: Quota | None = None
    most_in_file: int | None = None
    # For a column whose field does not say what a file may hold, such as JSON.
    shapes: Mapping[str, Any] = field(default_factory=dict)
    # Rows of another model that the file writes inside this one's: by key, their related name and limit.
    nested: Mapping[str, tuple[str, int]] = field(default_factory=dict)
    # A link to an entry that the row is part of: it is copied and deleted with the campaign's entry.
    part_of: str = ""
    # For a JSON column of rows that hold ids: by column, each such key and its model. That row may be gone.
    inner_links: Mapping[str, Mapping[str, type[Model]]] = field(default_factory=dict)
    # For a column that holds the id of any section's row: the column that names that section.
    any_links: Mapping[str, str] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()
    # Names a key whose value is wrong in a way that no shape or constraint sees. It may get only some keys.
    wrong_key: Callable[[Values], str | None] | None = None
    record: "type[Record] | None" = None
    search: Search | None = None
    pictures: Pictured | None = None
    texts: Texts | None = None
    # Wraps a change to rows that these point at, and notifies the players who can see a difference.
    watching: Callable[[QuerySet], AbstractContextManager[None]] | None = None
    # Drops what a campaign's rows remember only while a band stays the same. See `history.recheck`.
    recheck: Callable[[int], None] | None = None
    # Gets the ids of the site's catalogues that a GM has just switched on, and off.
    after_switching: Callable[[Member, Collection[int], Collection[int]], None] | None = None
    chronicle: Chronicle | None = None
    # Runs at the end of a write that was play. See `history.playing`.
    after_play: Callable[[Member], None] | None = None

    @cached_property
    def links(self) -> dict[str, type[Model]]:
        """The fields that point at other rows, but for the campaign."""
        fields = fields_of(self.model, many_to_many=True)
        return {
            it.name: it.related_model
            for it in fields
            if isinstance(it.related_model, type) and it.name != "campaign"
        }

    def relinked(self, values: Values, new_id: Callable[[type[Model], Any], Any]) -> Values:
        """With other ids in its `inner_links` and `any_links`."""
        for column, named in self.any_links.items():
            model = next(it.model for it in sections().values() if it.name == values[named])
            values = values | {column: new_id(model, values[column])}
        return values | {
            column: [
                row | {key: new_id(model, row[key]) for key, model in links.items() if key in row}
                for row in values[column]
            ]
            for column, links in self.inner_links.items()
            if column in values
        }

    @property
    def parent(self) -> str:
        return self.owner.partition("__")[0]


@cache
def sections() -> dict[type[Model], Section]:
    modules = (import_module(f"{app}.content") for app in settings.CONTENT_APPS)
    return {section.model: section for module in modules for section in module.SECTIONS}


def require_room(siblings: QuerySet, adding: int = 1) -> None:
    if quota := sections()[siblings.model].quota:
        quota.require_room(siblings, adding)


@contextmanager
def watching_users(rows: QuerySet) -> Iterator[None]:
    """For a change to rows that others point at, as possessions do at items."""
    with ExitStack() as stack:
        for section in sections().values():
            if section.watching and rows.model in section.links.values():
                stack.enter_context(section.watching(rows))
        yield
