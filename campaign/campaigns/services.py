from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import live
from campaign.accounts.models import User
from campaign.campaigns import access, history, quotas
from campaign.campaigns.models import GM, Campaign, Invite, Member
from campaign.core.fields import MAX_TERMS, check_terms
from campaign.core.models import update
from campaign.core.vocabulary import Terms
from campaign.game import words

INVITE_DAYS = range(1, 91)
USUAL_INVITE_DAYS = 7


def require_gm(member: Member) -> None:
    if not member.is_gm:
        raise PermissionDenied(_("Only a GM can do that."))


@transaction.atomic
def create_campaign(user: User, name: str, **settings: Any) -> Member:
    quotas.CAMPAIGNS.require_room(access.memberships(user))
    member = Member.objects.create(campaign=Campaign.objects.create(name=name), user=user, role=GM)
    change_campaign(member, settings)
    return member


def change_campaign(member: Member, changes: dict[str, Any]) -> None:
    require_gm(member)
    for field, built_in in (("skills", words.SKILLS), ("tags", words.TAGS)):
        if field in changes:
            # The built-in ones stay: ready-made checks and the book's items name them.
            changes = {**changes, field: list(Terms(built_in, [*built_in, *changes[field]]))}
    if any(getattr(member.campaign, field) != value for field, value in changes.items()):
        live.notify_everyone(member.campaign_id)
    update(member.campaign, changes)
    history.recheck(member.campaign_id)


def add_skills(member: Member, names: Iterable[str]) -> None:
    skills = list(Terms(words.SKILLS, [*member.campaign.skills, *names]))
    check_terms(skills)
    change_campaign(member, {"skills": skills})


def bring_terms(member: Member, *, skills: Iterable[str] = (), tags: Iterable[str] = ()) -> None:
    """Adds those that the campaign's lists lack, as far as there is room."""
    for field, built_in, names in (("skills", words.SKILLS, skills), ("tags", words.TAGS, tags)):
        known = list(Terms(built_in, getattr(member.campaign, field)))
        if len(wanted := list(Terms(built_in, [*known, *filter(None, names)]))[:MAX_TERMS]) > len(known):
            change_campaign(member, {field: wanted})


def delete_campaign(member: Member) -> None:
    require_gm(member)
    live.end_streams(member.campaign_id)
    member.campaign.delete()


def invite(member: Member, role: str, days: int = USUAL_INVITE_DAYS) -> Invite:
    require_gm(member)
    quotas.INVITES.require_room(access.invites(member))
    expires_at = timezone.now() + timedelta(days=days)
    return Invite.objects.create(
        campaign=member.campaign, created_by=member, role=role, expires_at=expires_at
    )


def revoke(member: Member, invitation: Invite) -> None:
    require_gm(member)
    invitation.delete()


@transaction.atomic
def accept(invitation: Invite, user: User) -> Member:
    """Someone who is already a member keeps their role."""
    access.lock(invitation.campaign_id)
    # Again, in its turn: the GM may have been removing this very person.
    invitation = get_object_or_404(access.open_invites(user), pk=invitation.pk)
    member, new = Member.objects.get_or_create(
        campaign=invitation.campaign, user=user, defaults={"role": invitation.role}
    )
    if new:
        quotas.MEMBERS.require_room(access.members(member), adding=0)
        quotas.CAMPAIGNS.require_room(access.memberships(user), adding=0)
        live.notify_everyone(member.campaign_id)
    return member


@transaction.atomic
def set_role(member: Member, other: Member, role: str) -> None:
    require_gm(member)
    if role != GM:
        _keep_a_gm(other)
        # Or a former GM could leave, and walk back in as one.
        other.invites.all().delete()
        if other.is_gm:
            _bar(other, access.invites(member).filter(role=GM))
    if role != other.role:
        _notify_of_lost_role(other)
    update(other, {"role": role})


@transaction.atomic
def remove(member: Member, other: Member, *, revoke_invites: bool = False) -> None:
    """Their characters stay in the party, with no player. Only one who left can use an older link."""
    if other != member or revoke_invites:
        require_gm(member)
    _keep_a_gm(other)
    if revoke_invites:
        access.invites(member).delete()
    elif other != member:
        _bar(other, access.invites(member))
    _notify_of_lost_role(other)
    other.delete()


def _bar(member: Member, invites: QuerySet[Invite]) -> None:
    barred = Invite.barred.through
    rows = [barred(invite=invite, user_id=member.user_id) for invite in invites]
    barred.objects.bulk_create(rows, ignore_conflicts=True)


def _notify_of_lost_role(other: Member) -> None:
    live.end_streams(other.campaign_id, other.pk)
    live.notify_everyone(other.campaign_id)


def _keep_a_gm(leaving: Member) -> None:
    access.lock(leaving.campaign_id)
    if not access.members(leaving).filter(role=GM).exclude(pk=leaving.pk).exists():
        raise ValidationError(_("A campaign needs a GM. Make someone else a GM first."), "last_gm")
