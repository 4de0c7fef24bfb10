from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Model
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaign import live
from campaign.campaigns.history import services
from campaign.campaigns.history.access import entries
from campaign.campaigns.history.records import Values, columns, covered, held, record_of, revived
from campaign.campaigns.models import Change, Edit, Member
from campaign.core.models import update
from campaign.core.text import isolate


def undo(member: Member, entry: Change) -> None:
    """Puts back all that the entry changed, or nothing. The undo is an entry too, and can be undone."""
    with services.atomic() as draft:
        entry = get_object_or_404(entries(member), pk=entry.pk)
        if entry.undone:
            raise ValidationError(_("That has already been undone."), "undone")
        try:
            with transaction.atomic():
                edits = list(entry.edits.reverse())
                spoken_for = covered(edits)
                for edit in edits:
                    _put_back(member, edit, is_covered=(entry.pk, edit.model) in spoken_for)
        except IntegrityError as error:
            raise ValidationError(_("That cannot be undone: it clashes with what came after it.")) from error
        update(entry, {"undone": True})
        draft.is_undo = not entry.is_undo
        services.playing(member)
        if entry.member_id and not entry.gm_only:
            live.notify(member.campaign_id, [entry.member_id])


def _put_back(member: Member, edit: Edit, *, is_covered: bool) -> None:
    model = apps.get_model(edit.model)
    row = model._base_manager.filter(pk=edit.row_id).first()
    now = held(row, columns(model)) if row else {}
    moved = [name for name in edit.after if name in now and now[name] != edit.after[name]]
    if moved or bool(row) != bool(edit.after):
        raise _overwrites(edit, moved)
    values = revived(model, edit.before)
    _require_targets(model, values)
    row = row or model(pk=edit.row_id, **values)
    record = record_of(row, member)
    record.covered = is_covered
    record.require_may_restore(values)
    if not edit.before:
        services.delete(member, row)
    elif not edit.after:
        services.make(member, row)
    else:
        services.change(member, row, values)


def _overwrites(edit: Edit, moved: list[str]) -> ValidationError:
    later = Edit.objects.filter(model=edit.model, row_id=edit.row_id, pk__gt=edit.pk)
    # Only the columns in question: a secret change to another must not alter the answer.
    later = later.filter(after__has_any_keys=moved) if moved else later
    if name := later.values_list("change__username", flat=True).last():
        message = _("That cannot be undone: it would overwrite a later change by %(name)s.")
        return ValidationError(message % {"name": isolate(name)}, "overwrites")
    return ValidationError(_("That cannot be undone: it clashes with what came after it."), "overwrites")


def _require_targets(model: type[Model], values: Values) -> None:
    for name, field in columns(model).items():
        target = field.related_model
        if isinstance(target, type) and values.get(name) and not target._base_manager.filter(pk=values[name]):
            raise ValidationError(_("That cannot be undone: something that it needs has been deleted."))
