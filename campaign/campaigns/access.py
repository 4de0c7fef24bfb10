"""Membership is resolved here, once a request, for pages and the API alike."""

from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import OperationalError, transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from psycopg.errors import DeadlockDetected

from campaign import live
from campaign.accounts import rate_limits
from campaign.accounts.access import account
from campaign.accounts.models import User
from campaign.campaigns import history
from campaign.campaigns.middleware import viewed_player_id
from campaign.campaigns.models import GM, PLAYER, Campaign, Invite, Member
from campaign.campaigns.statements import compiled
from campaign.core import policies
from campaign.core.pages import is_htmx
from campaign.gateway.locks import forbid_rerun, lock_row

View = Callable[..., HttpResponse]
READING = ("GET", "HEAD", "OPTIONS")


class Policy(StrEnum):
    PUBLIC = policies.PUBLIC
    SIGNED_IN = policies.SIGNED_IN
    MEMBER = "member"
    GM = "gm"


def memberships(user: User) -> QuerySet[Member]:
    return Member.objects.filter(user=user).select_related("campaign")


@compiled("campaign")
def _membership(user_id: int, campaign_id: int) -> QuerySet[Member]:
    return Member.objects.filter(user=user_id, campaign=campaign_id).order_by()


def get_member_or_404(
    user: User, campaign_id: int, policy: Policy, *, writing: bool, as_player: int | None = None
) -> Member:
    """What is missing and what is forbidden get the same answer.

    A campaign's writes take turns: each sees what the last one left, and its checks hold until it commits.
    """
    if writing and not lock(campaign_id, user):
        raise Http404
    if not (member := next(iter(_membership(user.pk, campaign_id)), None)):
        raise Http404
    member.user = user
    if as_player is not None:
        member = _viewed_by(member, as_player)
    if policy is Policy.GM and not member.is_gm:
        raise Http404
    if writing and member.viewer:
        raise only_viewing()
    if writing:
        history.written_by(member)
    return member


def only_viewing() -> PermissionDenied:
    return PermissionDenied(_("You are viewing the site as a player, so nothing can be changed."))


def _viewed_by(viewer: Member, player_id: int) -> Member:
    if not viewer.is_gm:
        raise Http404
    player = get_object_or_404(members(viewer), pk=player_id, role=PLAYER)
    player.campaign, player.viewer = viewer.campaign, viewer
    return player


def lock(campaign_id: int, user: User | None = None) -> bool:
    """False if the campaign is gone, or `user` is not in it: a stranger's wait would show that it exists."""
    row = Campaign.objects.filter(pk=campaign_id)
    if user:
        row = row.filter(pk__in=Member.objects.filter(user=user).values("campaign_id"))
    return lock_row(row, ("campaign", campaign_id))


def wait_until_free(campaign_id: int, *, may_rerun: bool = False) -> None:
    """For a request that commits before it locks: it does its long waiting here, while it can start over."""
    with transaction.atomic():
        lock(campaign_id)
        transaction.set_rollback(True)  # which frees the lock, even inside a request's transaction
    if not may_rerun:
        forbid_rerun()


def _inside_campaign(view: View, policy: Policy, *, locks: bool = True) -> View:
    def run(request: HttpRequest, campaign_id: int, **arguments: Any) -> HttpResponse:
        writing = locks and request.method not in READING
        member = get_member_or_404(
            account(request), campaign_id, policy, writing=writing, as_player=viewed_player_id(request)
        )
        request.__dict__["member"] = member
        if is_htmx(request):
            history.written_by(member, autosave=True)
        response = view(request, member, **arguments)
        if writing and response.status_code < 400:
            live.notify_of_write(campaign_id)
        return response

    @wraps(view)
    def wrapper(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return (run if request.method in READING else history.atomic()(run))(request, **arguments)

    return policies.declare(wrapper, policy)


def for_members(view: View) -> View:
    """The view gets the `Member` in place of the campaign's id."""
    return _inside_campaign(view, Policy.MEMBER)


def for_gms(view: View) -> View:
    return _inside_campaign(view, Policy.GM)


def for_gms_without_lock(view: View) -> View:
    """For a view that works long before it writes, and whose service takes the campaign's turn itself."""
    return _inside_campaign(view, Policy.GM, locks=False)


def for_members_without_lock(view: View) -> View:
    return _inside_campaign(view, Policy.MEMBER, locks=False)


def campaigns_run_by(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(members__user=user, members__role=GM)


def as_gm_of(user: User, campaign_id: int) -> Member:
    """For adding to a second campaign, in its turn. Of two copies that cross, Postgres stops one."""
    try:
        with transaction.atomic():
            member = get_member_or_404(user, campaign_id, Policy.GM, writing=True)
    except OperationalError as error:
        if not isinstance(error.__cause__, DeadlockDetected):
            raise
        raise ValidationError(_("That campaign is busy, so nothing was copied. Please try again.")) from error
    live.notify_gms(campaign_id)
    return member


def members(member: Member) -> QuerySet[Member]:
    return Member.objects.filter(campaign_id=member.campaign_id).select_related("user")


def invites(member: Member) -> QuerySet[Invite]:
    rows = Invite.objects.filter(campaign_id=member.campaign_id)
    return rows if member.is_gm else rows.none()


def open_invites(user: User | AnonymousUser) -> QuerySet[Invite]:
    rows = Invite.objects.filter(expires_at__gt=timezone.now()).select_related("campaign")
    return rows.exclude(barred=user) if user.is_authenticated else rows


def open_invite(request: HttpRequest, code: str) -> Invite:
    with rate_limits.DEAD_LINKS.counting_failures(rate_limits.address_of(request)):
        return get_object_or_404(open_invites(request.user), code=code)


def member_already(user: User, invite: Invite) -> Member | None:
    return memberships(user).filter(campaign=invite.campaign).first()
