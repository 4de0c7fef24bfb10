"""The page that ties ready-made checks to a campaign's skills, and the skills that the site suggests."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.campaigns.access import for_gms
from campaign.campaigns.models import Campaign, Member
from campaign.characters import check_names, ready_made
from campaign.characters.models import Tie
from campaign.core import db
from campaign.core.editing import EditForm
from campaign.core.fields import WordField
from campaign.core.pages import changed, posted, saved
from campaign.core.text import isolate, listed


class TiesForm(EditForm):
    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        skills, self.tags = campaign.skill_terms(), campaign.tag_terms()
        self.checks = ready_made.ready_made(campaign)
        for key, check in self.checks.items():
            self.fields[f"{key}-skill"] = WordField(skills, label=_("Skill"), empty=_("No skill"))
            self.fields[f"{key}-tags"] = db.formfield(Tie, "tags")
            self.initial.update({f"{key}-skill": check.skill, f"{key}-tags": sorted(check.tags)})

    def groups(self) -> list[tuple[str, list[tuple[str, forms.BoundField, forms.BoundField]]]]:
        return [
            (attribute, [(name, self[f"{key}-skill"], self[f"{key}-tags"]) for key, name in checks])
            for attribute, checks in check_names.by_attribute()
        ]

    def label_of(self, name: str) -> str:
        return f"{check_names.READY_MADE[name.partition('-')[0]]}, {super().label_of(name)}"

    def clean_together(self) -> None:
        for name in (f"{key}-tags" for key in self.checks):
            try:
                self.cleaned_data[name] = sorted(map(self.tags.read, self.cleaned_data[name]))
            except ValidationError as error:
                raise ValidationError({name: error}) from error

    def ties(self) -> dict[str, dict[str, Any]]:
        ties: dict[str, dict[str, Any]] = {}
        for name, value in self.changes.items():
            key, column = name.split("-")
            ties.setdefault(key, {})[column] = value
        return ties


@for_gms
def edit_ties(request: HttpRequest, member: Member) -> HttpResponse:
    form = TiesForm(posted(request), member.campaign)
    if not form.is_valid():
        return render(request, "home/ready_made.html", {"form": form})
    for key, changes in form.ties().items():
        ready_made.tie(member, key, changes)
    return saved(request, "ready-made", member.campaign_id)


@for_gms
@require_POST
def add_suggested(request: HttpRequest, member: Member) -> HttpResponse:
    added = ready_made.add_suggested(member, ready_made.SUGGESTED.read(request.POST.get("key", "")))
    if added.checks:
        message = _("%(skill)s was added. For whoever lacks it, these are now crude rolls: %(checks)s.")
        messages.success(
            request, message % {"skill": isolate(added.name), "checks": listed(added.check_names)}
        )
    return changed(request, reverse("terms", args=[member.campaign_id]))
