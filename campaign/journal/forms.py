from typing import Any, cast

from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from campaign.accounts.models import User
from campaign.campaigns import comments
from campaign.campaigns.models import PLAYER, Member
from campaign.characters.access import characters
from campaign.core.editing import EditForm
from campaign.core.fields import Chips
from campaign.core.forms import ModelForm
from campaign.core.ordering import as_read
from campaign.core.search import matches
from campaign.core.text import isolate
from campaign.journal import access
from campaign.journal.known import Knower, Known
from campaign.journal.models import KINDS, Page


class PageForm(EditForm, ModelForm):
    knowers = forms.TypedMultipleChoiceField(
        label=_("Or only these characters"),
        help_text=_("With nobody chosen, only the GMs know it."),
        coerce=int,
        required=False,
        widget=Chips,
    )
    writer = forms.ModelChoiceField(
        User.objects.none(),
        label=_("Whose page it is"),
        help_text=_("That player reads it and can change it."),
        empty_label=_("No player"),
        required=False,
    )

    class Meta:
        model = Page
        fields = ["name", "kind", "subtitle", "text", "gm_notes", "everyone"]

    def __init__(self, data: Any, member: Member, page: Page | None = None, **initial: Any) -> None:
        super().__init__(data, instance=page, initial=initial)
        if not member.is_gm:
            for name in ("gm_notes", "knowers", "writer"):
                del self.fields[name]
            self.fields["everyone"].label = _("Share with the party")
            self.fields["everyone"].help_text = _("Otherwise only you and the GM can read it.")
            return
        told = list(page.characters.values_list("pk", flat=True)) if page else []
        party = characters(member).filter(Q(retired=False) | Q(pk__in=told))
        self.choose(knowers=list(party.values_list("pk", "name")))
        self.initial["knowers"] = told
        if page and page.by_player:
            players = Member.objects.filter(campaign=member.campaign, role=PLAYER).values("user")
            writers = User.objects.filter(Q(pk__in=players) | Q(pk=page.author_id))
            cast(forms.ModelChoiceField, self.fields["writer"]).queryset = writers
            self.initial["writer"] = page.author
        else:
            del self.fields["writer"]

    @staticmethod
    def as_columns(values: dict[str, Any]) -> dict[str, Any]:
        names = {"knowers": "characters", "writer": "author"}
        return {names.get(name, name): value for name, value in values.items()}


class TextsForm(EditForm, ModelForm):
    """On the page itself, saved as it is typed in."""

    class Meta:
        model = Page
        fields = ["text", "gm_notes"]

    def __init__(self, data: Any, page: Known) -> None:
        super().__init__(data, initial={"text": page.text, "gm_notes": page.gm_notes})
        self.comments_are_read = page.gm_notes is not None and page.author is not None
        if page.gm_notes is None:
            del self.fields["gm_notes"]

    def clean_text(self) -> str:
        """The player who wrote the page reads its source."""
        text: str = self.cleaned_data["text"]
        if self.comments_are_read and comments.added(self.initial["text"], text):
            raise comments.refusal()
        return text


def named(rows: QuerySet[Page], typed: str) -> QuerySet[Page]:
    heads = rows.values_list("pk", "name", "subtitle")
    return rows.filter(pk__in=[pk for pk, *words in heads if matches(" ".join(words), typed)])


class Filters(forms.Form):
    """What is not a choice narrows nothing, since an old address may name a character who is gone."""

    q = forms.CharField(required=False)
    kind = forms.ChoiceField(required=False)
    who = forms.ChoiceField(required=False)
    order = forms.ChoiceField(required=False, choices=[("", _("By name")), ("newest", _("Newest first"))])

    def __init__(self, data: Any, member: Member, party: list[Knower]) -> None:
        super().__init__(data)
        self.member = member
        if member.is_gm:
            known = [(it.id, gettext("Known to %(name)s") % {"name": isolate(it.name)}) for it in party]
            who = [("gm", _("GM only")), ("everyone", _("Known to everyone")), *known]
        else:
            who = [("mine", _("My pages"))]
        choices: dict[str, Any] = {
            "kind": [("", _("Any kind")), *KINDS.labels.items()],
            "who": [("", _("All pages")), *who, ("players", _("Written by players"))],
        }
        labels = {"kind": pgettext("journal", "Kind"), "who": _("Who knows it"), "order": _("Sort")}
        for name, label in labels.items():
            field = cast(forms.ChoiceField, self.fields[name])
            field.choices = choices.get(name, field.choices)
            field.widget.attrs["aria-label"] = label

    def pages(self) -> QuerySet[Page]:
        self.is_valid()
        picked, rows = self.cleaned_data, access.pages(self.member).defer("text", "gm_notes")
        if picked.get("kind"):
            rows = rows.filter(kind=picked["kind"])
        if who := picked.get("who"):
            rows = rows.filter(self._known_to(who))
        if picked.get("q"):
            rows = named(rows, picked["q"])
        return rows.reverse() if picked.get("order") else rows.order_by(as_read("name"), "created_at")

    def _known_to(self, who: str) -> Q:
        told = Page.characters.through.objects.filter(page=OuterRef("pk"))
        if who.isdigit():
            player = characters(self.member).filter(pk=who).values("player__user")
            return Q(everyone=True) | Q(author__in=player) | Q(Exists(told.filter(character=int(who))))
        return {
            "gm": Q(~Exists(told), everyone=False, author=None),
            "everyone": Q(everyone=True),
            "mine": Q(author=self.member.user_id),
            "players": Q(by_player=True),
        }[who]
