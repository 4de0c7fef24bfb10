"""The page of a campaign's skills and tags."""

from django.forms import HiddenInput
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext_lazy

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.campaigns.services import add_skills
from campaign.characters.ready_made import suggestions
from campaign.core.editing import EditForm
from campaign.core.fields import MAX_TERMS, TERM_LENGTH, NameField, NamesField, check_count, check_terms
from campaign.core.forms import Form, RowsField
from campaign.core.pages import PAGE_SIZE, posted, saved
from campaign.core.text import plain
from campaign.core.vocabulary import Terms
from campaign.game import words
from campaign.table.services.terms import BUILT_IN, own_terms, require_renamable, set_terms


class TermForm(Form):
    name = NameField(label=gettext_lazy("Name"), max_length=TERM_LENGTH)
    was = NameField(label=gettext_lazy("Name"), required=False, widget=HiddenInput)

    def clean_name(self) -> str:
        check_terms([self.cleaned_data["name"]])
        return plain(self.cleaned_data["name"])


class TermsForm(EditForm):
    skills = RowsField(
        TermForm, limit=MAX_TERMS - len(words.SKILLS.labels), key=["was"], label=gettext_lazy("Skills")
    )
    more_skills = NamesField(
        words.SKILLS,
        label=gettext_lazy("Several at once"),
        help_text=gettext_lazy("Names, with commas between them."),
    )
    tags = RowsField(TermForm, limit=MAX_TERMS, key=["was"], label=gettext_lazy("Tags"))

    unstored = ("more_skills",)

    def __init__(self, data: QueryDict | None, member: Member) -> None:
        stored = {
            kind: [{"name": name, "was": name} for name in own_terms(member, kind)] for kind in BUILT_IN
        }
        super().__init__(data, initial=stored)
        self.member = member

    def clean_together(self) -> None:
        for kind in BUILT_IN:
            require_renamable(self.member, kind, self.cleaned_data[kind], kind)
        listed = [*words.SKILLS, *(row["name"] for row in self.cleaned_data["skills"])]
        if more := self.cleaned_data["more_skills"]:
            check_count(list(Terms(words.SKILLS, [*listed, *more])), MAX_TERMS, "more_skills")


@for_gms
def edit_terms(request: HttpRequest, member: Member) -> HttpResponse:
    form = TermsForm(posted(request), member)
    if not form.is_valid():
        suggested = [it for it in suggestions(member.campaign).values() if it.checks]
        proposing = member.campaign.characters.exclude(proposed_skills=[]).only(
            "name", "campaign", "proposed_skills"
        )[:PAGE_SIZE]
        return render(
            request, "home/terms.html", {"form": form, "suggested": suggested, "proposing": list(proposing)}
        )
    for kind, rows in form.changes.items():
        set_terms(member, kind, rows)
    if more := form.cleaned_data["more_skills"]:
        add_skills(member, more)
    return saved(request, "terms", member.campaign_id)
