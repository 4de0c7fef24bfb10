"""Deleting an account, and what that does to its campaigns."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Q
from django.utils.translation import gettext as _

from campaign.accounts.models import User
from campaign.campaigns import access, services
from campaign.campaigns.models import GM, Change, Member
from campaign.core.text import listed

# In the history, in place of the name. No account can have it.
NOBODY = "—"


@dataclass
class DeletionPlan:
    """The account's memberships, by what would become of each campaign."""

    deleted: list[Member] = field(default_factory=list)
    left: list[Member] = field(default_factory=list)
    needing_a_gm: list[Member] = field(default_factory=list)


def plan_deletion(user: User) -> DeletionPlan:
    plan = DeletionPlan()
    counted = access.memberships(user).annotate(
        heads=Count("campaign__members"), gms=Count("campaign__members", Q(campaign__members__role=GM))
    )
    for member in counted.order_by("id"):
        if member.heads == 1:
            plan.deleted.append(member)
        elif member.is_gm and member.gms == 1:
            plan.needing_a_gm.append(member)
        else:
            plan.left.append(member)
    return plan


@transaction.atomic
def delete_account(user: User, with_campaigns: Collection[int]) -> None:
    """`with_campaigns` are those that the person agreed to lose. No other is deleted."""
    for member in access.memberships(user).order_by("campaign_id"):
        access.lock(member.campaign_id)
    plan = plan_deletion(user)
    if plan.needing_a_gm:
        message = _("You are the only GM of %(names)s. Make someone else a GM there, or delete the campaign.")
        raise ValidationError(message % {"names": listed(it.campaign for it in plan.needing_a_gm)})
    if unseen := [it.campaign for it in plan.deleted if it.campaign_id not in with_campaigns]:
        raise ValidationError(
            _("This would also delete %(names)s. Confirm that too.") % {"names": listed(unseen)}
        )
    for member in plan.deleted:
        services.delete_campaign(member)
    for member in plan.left:
        services.remove(member, member)
    Change.objects.filter(username=user.username).update(username=NOBODY)
    user.delete()
