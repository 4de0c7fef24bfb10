"""Using a thing counts it down, and may put conditions on its user."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from campaign.campaigns import history
from campaign.campaigns.models import Member
from campaign.characters import access, gear, services
from campaign.characters.models import USED, Condition, Held
from campaign.characters.sheets import Stack, known_name
from campaign.core.text import fold, isolate
from campaign.game import words


@history.atomic()
def use(member: Member, stack: Stack) -> None:
    """Only a GM uses an unidentified item, since trying would tell a player what kind of thing it is."""
    known, lot = stack.known, stack.lots[-1]
    user, named = lot.holder, {"name": isolate(known.name)}
    if not (user and (known.plain or known.usable)):
        ask = not (known.identified or member.is_gm)
        message = _("To try %(name)s, ask the GM.") if ask else _("%(name)s has no use to count.")
        raise ValidationError(message % named)
    if known.charges == 0:
        raise ValidationError(_("%(name)s has no charges left.") % named)
    access.require_right(not known.plain or access.gear_rights(member).edit)
    if known.plain or (lot.item.consumable and known.charges in (None, 1)):
        gear.draw(member, stack, 1)
    elif known.charges and lot.quantity > 1:
        gear.draw(member, stack, 1)
        gear.put(member, user, 1, equipped=lot.equipped, **gear.facts_of(lot) | {"spent": lot.spent + 1})
    elif known.charges:
        history.change(member, lot, {"spent": lot.spent + 1})
    for facts in _conditions(member, lot) if lot.item else ():
        services.afflict(member, user, facts)
    gear.note(member, USED, lot, 1, giver=user)


def _conditions(member: Member, lot: Held) -> Iterator[dict[str, Any]]:
    item = lot.item
    lasts = {"rounds": item.use_rounds or None, "until_encounter_ends": not item.use_rounds}
    if item.use_condition:
        yield _named(member, item.use_condition, lasts) | (lasts if item.use_rounds else {})
    for hidden in (False, True) if item.effects_on_use else ():
        effects = [
            replace(it, hidden=False).as_dict()
            for it in item.effects
            if hidden == (not lot.identified or (it.hidden and not lot.revealed))
        ]
        # The known one comes even with no effects, or a curse would show by its absence.
        if effects or not hidden:
            yield {"name": known_name(lot, secrets=False), "hidden": hidden, "effects": effects, **lasts}


def _named(member: Member, name: str, lasts: dict[str, Any]) -> dict[str, Any]:
    """A saved condition, or else the book's. Any other name is a condition with no effects."""
    for saved in member.campaign.saved_conditions.all():
        if fold(saved.name) == fold(name):
            return saved.facts()
    key = words.CONDITIONS.find(name)
    effects = [services.BOOK_CONDITIONS[key].as_dict()] if key else []
    return Condition(name=name, effects=effects, **lasts).facts()
