"""Deleting accounts, and what that does to their campaigns."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from campaign.accounts.models import User
from campaign.accounts.services import only_admins
from campaign.campaigns import access, services
from campaign.campaigns.models import GM, Campaign, Change, Member
from campaign.core.text import listed

# In the history, in place of the name. No account can have it.
NOBODY = "—"


@dataclass
class DeletionPlan:
    """The accounts' campaigns, by what would become of each."""

    only_admin: bool
    deleted: list[Campaign] = field(default_factory=list)
    left: list[Campaign] = field(default_factory=list)
    # Each with the player who has been in it longest, and can still sign in if any can.
    needing_a_gm: dict[Campaign, Member] = field(default_factory=dict)


def plan_deletion(*users: User) -> DeletionPlan:
    plan = DeletionPlan(only_admins(users))
    for campaign in _campaigns_of(users).prefetch_related("members__user"):
        staying = [member for member in campaign.members.all() if member.user not in users]
        if not staying:
            plan.deleted.append(campaign)
        elif any(member.is_gm for member in staying):
            plan.left.append(campaign)
        else:
            plan.needing_a_gm[campaign] = max(staying, key=lambda member: member.user.is_active)
    return plan


@transaction.atomic
def delete_own_account(user: User, with_campaigns: Collection[int], *, only_admin: bool = False) -> None:
    """The last two are what the person has agreed to: losing those campaigns, and leaving no admin."""
    _lock_campaigns_of([user])
    plan = plan_deletion(user)
    if plan.needing_a_gm:
        message = _("You are the only GM of %(names)s. Make someone else a GM there, or delete the campaign.")
        raise ValidationError(message % {"names": listed(plan.needing_a_gm)})
    if unseen := [campaign for campaign in plan.deleted if campaign.pk not in with_campaigns]:
        raise ValidationError(
            _("This would also delete %(names)s. Confirm that too.") % {"names": listed(unseen)}
        )
    if plan.only_admin and not only_admin:
        raise ValidationError(_("This would leave the site with no admin. Confirm that too."))
    delete_accounts(user)


@transaction.atomic
def delete_accounts(*users: User) -> None:
    _lock_campaigns_of(users)
    plan = plan_deletion(*users)
    for user in users:
        # An imported history has names and no accounts. Elsewhere, this name is someone else's.
        imported = Q(user=None, username=user.username, campaign__in=_campaigns_of([user]))
        Change.objects.filter(Q(user=user) | imported).update(username=NOBODY)
    for campaign in plan.deleted:
        services.delete_campaign(campaign.members.filter(role=GM).earliest("id"))
    for campaign, heir in plan.needing_a_gm.items():
        services.set_role(campaign.members.filter(role=GM).earliest("id"), heir, GM)
    for user in users:
        for member in access.memberships(user):
            services.remove(member, member)
        user.delete()


def _campaigns_of(users: Collection[User]) -> QuerySet[Campaign]:
    return Campaign.objects.filter(members__user__in=users).distinct()


def _lock_campaigns_of(users: Collection[User]) -> None:
    for campaign in _campaigns_of(users):
        access.lock(campaign.pk)
