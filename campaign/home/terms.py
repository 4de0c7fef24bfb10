"""A campaign's skills and tags. They live here because renaming one reaches into several apps."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import HiddenInput
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Member
from campaign.campaigns.services import change_campaign
from campaign.characters.models import Condition
from campaign.core import words
from campaign.core.editing import EditForm
from campaign.core.fields import MAX_TERMS, TERM_LENGTH, NameField, check_terms
from campaign.core.forms import Form, RowsField
from campaign.core.models import update
from campaign.core.pages import posted
from campaign.core.text import fold, plain, quote
from campaign.items.models import ItemEffect

BUILT_IN = {"skills": words.SKILLS, "tags": words.TAGS}


class TermForm(Form):
    name = NameField(label=gettext_lazy("Name"), max_length=TERM_LENGTH)
    was = NameField(required=False, widget=HiddenInput)

    def clean_name(self) -> str:
        check_terms([self.cleaned_data["name"]])
        return plain(self.cleaned_data["name"])


class TermsForm(EditForm):
    skills = RowsField(TermForm, limit=MAX_TERMS - len(words.SKILLS.labels), label=gettext_lazy("Skills"))
    tags = RowsField(TermForm, limit=MAX_TERMS - len(words.TAGS.labels), label=gettext_lazy("Tags"))

    def clean_together(self) -> None:
        for kind, built_in in BUILT_IN.items():
            seen = set()
            for name in (row["name"] for row in self.cleaned_data[kind]):
                if built_in.find(name) or fold(name) in seen:
                    raise ValidationError({kind: _("“%(value)s” is given twice.") % {"value": quote(name)}})
                seen.add(fold(name))


@transaction.atomic
def set_terms(member: Member, kind: str, rows: list[dict[str, Any]]) -> None:
    """A renamed skill or tag is renamed wherever it is used. A removed one stays where it is used."""
    change_campaign(member, {kind: [row["name"] for row in rows]})
    renamed = {fold(row["was"]): row["name"] for row in rows if row["was"] not in ("", row["name"])}
    if renamed:
        _rename(member, kind, lambda name: renamed.get(fold(name), name))


def _rename(member: Member, kind: str, new: Callable[[str], str]) -> None:
    for effect in ItemEffect.objects.filter(item__campaign=member.campaign):
        update(effect, {kind: [new(name) for name in getattr(effect, kind)]})
    for condition in Condition.objects.filter(character__campaign=member.campaign):
        effects = [
            {**effect, kind: [new(name) for name in effect.get(kind, ())]} for effect in condition.effects
        ]
        update(condition, {"effects": effects})
    for check in member.campaign.prepared_checks.all():
        update(check, {"skill": new(check.skill)} if kind == "skills" else {"tags": [*map(new, check.tags)]})
    if kind == "skills":
        for character in member.campaign.characters.all():
            update(character, {"skills": {new(name): rank for name, rank in character.skills.items()}})


@for_gms
def edit_terms(request: HttpRequest, member: Member) -> HttpResponse:
    stored = {
        kind: [
            {"name": name, "was": name} for name in getattr(member.campaign, kind) if not built_in.find(name)
        ]
        for kind, built_in in BUILT_IN.items()
    }
    form = TermsForm(posted(request), initial=stored)
    if not form.is_valid():
        return render(request, "home/terms.html", {"form": form})
    for kind, rows in form.changes.items():
        set_terms(member, kind, rows)
    messages.success(request, _("Saved."))
    return redirect("terms", member.campaign_id)
