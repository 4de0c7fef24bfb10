"""Moving between scenes at the table, which marks them played or skipped with no question asked."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaign.adventures.models import Adventure, Scene
from campaign.adventures.progress import follow_play, going_on_from
from campaign.campaigns import history
from campaign.campaigns.happenings import PAUSE
from campaign.campaigns.models import Member
from campaign.campaigns.services import require_gm
from campaign.core.models import update
from campaign.table.models import Stage, Visit

# A scene that is left sooner, and not for a later one, was opened by a slip or to look something up.
GLANCE = timedelta(minutes=1)


def move(member: Member, left: Scene | None, scene: Scene | None) -> None:
    """Leaving for another adventure marks nothing, so that this one goes on where it stopped."""
    last = member.campaign.visits.first()
    if left and left != scene:
        within = scene if scene and scene.adventure_id == left.adventure_id else None
        if within and within.position > left.position:
            _between(left, within).filter(played=False).update(skipped=True)
            _pass(member, left)
        elif last and last.scene_id == left.pk and last.created_at > timezone.now() - GLANCE:
            last.delete()
            if within and member.campaign.visits.values_list("scene", flat=True).first() == within.pk:
                _between(within, left).update(skipped=False)
                update(within, {"played": False})
        elif within:
            _pass(member, left)
    if scene:
        update(scene, {"skipped": False})
        follow_play(scene.adventure, at_table=True)
        _visit(member, scene)
    history.playing(member)


def _between(earlier: Scene, later: Scene) -> QuerySet[Scene]:
    return earlier.adventure.scenes.filter(position__gt=earlier.position, position__lt=later.position)


def _pass(member: Member, scene: Scene) -> None:
    """The table may have stood at it since an earlier evening."""
    if not scene.skipped:
        update(scene, {"played": True})
        _visit(member, scene)


def _visit(member: Member, scene: Scene) -> None:
    last = member.campaign.visits.first()
    if not (last and last.scene_id == scene.pk and last.created_at > timezone.now() - PAUSE):
        Visit.objects.create(campaign=member.campaign, scene=scene, name=scene.name)


def scene_to_go_on_from(member: Member, adventure: Adventure) -> Scene | None:
    """An adventure that is over starts again from its first."""
    scenes = list(adventure.scenes.only("adventure", "position", "name", "played", "skipped"))
    last = Visit.objects.filter(campaign=member.campaign, scene__adventure=adventure).first()
    return going_on_from(scenes, last.scene_id if last else None) or next(iter(scenes), None)


def finish(member: Member, scene: Scene) -> None:
    """Ends its adventure here, and leaves the table with no scene."""
    require_gm(member)
    scene.adventure.scenes.filter(played=False).exclude(pk=scene.pk).update(skipped=True)
    _pass(member, scene)
    follow_play(scene.adventure)
    history.playing(member)
    Stage.objects.filter(scene=scene).update(scene=None)
