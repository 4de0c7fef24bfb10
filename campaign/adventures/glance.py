"""An adventure's fights in order, as planned and now, or under a supposition."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

import rules
from campaign.adventures.access import with_contents
from campaign.adventures.models import Adventure, Scene
from campaign.campaigns.models import Campaign
from campaign.core.text import listed
from campaign.encounters import assessment
from campaign.encounters.display import Reading, ShownAssessment, show
from campaign.encounters.fixes import ShownFix, fixes_of
from campaign.game.warnings import ShownWarning
from rules.adventure import LONG_RUN, Step, hard_runs

RUN = rules.FairnessWarning(rules.WarningCode.HARD_FIGHTS_IN_A_ROW, rules.Severity.CAUTION)


@dataclass(frozen=True)
class WhatIf:
    """A supposition, which changes no sheet. With nobody named as `tired`, everyone is."""

    exhaustion: rules.Exhaustion | None = None
    tired: Collection[int] = ()
    away: Collection[int] = ()
    from_position: int = 0

    def __bool__(self) -> bool:
        return bool(self.exhaustion or self.away)

    def applied(self, member: rules.Member, character_id: int | None, position: int) -> rules.Member:
        if position < self.from_position:
            return member
        if character_id in self.away:
            member = replace(member, present=False)
        if self.exhaustion and (not self.tired or character_id in self.tired):
            member = replace(member, exhaustion=member.exhaustion.applying(self.exhaustion))
        return member


@dataclass
class SceneAtAGlance:
    scene: Scene
    house_rules: rules.HouseRules
    shown: ShownAssessment | None = None
    run_warning: ShownWarning | None = None
    run_bands: Sequence[str] = ()
    # A rest at the end of this earlier scene cuts the run short.
    rest_after: Scene | None = None

    @property
    def warnings(self) -> list[ShownWarning]:
        return [*(self.shown.warnings if self.shown else ()), *filter(None, [self.run_warning])]

    @property
    def open_warnings(self) -> list[ShownWarning]:
        return [warning for warning in self.warnings if not warning.acknowledged]

    def fixes(self) -> list[ShownFix]:
        """The recommended fixes for its open warnings, each once. A supposition is nothing to mend."""
        encounter, shown = self.scene.encounter, self.shown
        if not (encounter and shown and shown.open_warnings) or shown.supposed:
            return []
        offered = fixes_of(encounter.plan(), shown.assessment, self.house_rules, steps=False).by_warning
        fixes = (fix for warning in shown.open_warnings for fix in offered[warning.code] if fix.recommended)
        return list({fix.label: fix for fix in fixes}.values())


def glance(
    campaign: Campaign,
    party: Mapping[int, rules.Member],
    scenes: Sequence[Scene],
    what_if: WhatIf | None = None,
) -> list[SceneAtAGlance]:
    house_rules, supposed = campaign.house_rules, what_if or WhatIf()
    rows = [SceneAtAGlance(scene, house_rules) for scene in scenes]
    for row in rows:
        if encounter := row.scene.encounter:
            level = rules.AdventureLevel(row.scene.adventure.level)
            planned = encounter.plan().for_rules(list(party.values()), level)
            own_party = encounter.party_members is not None
            ids: Sequence[int | None] = [None] * len(planned.party.members) if own_party else list(party)
            members = [
                supposed.applied(member, character_id, row.scene.position)
                for member, character_id in zip(planned.party.members, ids, strict=True)
            ]
            result = rules.assess(
                replace(planned, party=replace(planned.party, members=members)), house_rules
            )
            row.shown = show(encounter, result, supposed=bool(supposed))
    for run in hard_runs(_step(row) for row in rows):
        _warn_of_run([rows[place] for place in run])
    return rows


def glance_of(campaign: Campaign, adventure: Adventure) -> list[SceneAtAGlance]:
    return glance(campaign, assessment.party_by_id(campaign), list(with_contents(adventure.scenes.all())))


def glance_at(campaign: Campaign, scene: Scene) -> tuple[list[SceneAtAGlance], int]:
    """The scene's whole adventure, and the scene's index in it."""
    rows = glance_of(campaign, scene.adventure)
    return rows, [row.scene for row in rows].index(scene)


def _step(row: SceneAtAGlance) -> Step:
    # An encounter to avoid is not meant to be fought.
    fought = row.shown and row.shown.assessment.encounter.purpose is not rules.Purpose.AVOID
    return Step(row.shown.assessment.band if row.shown and fought else None, row.scene.rest)


def _warn_of_run(run: list[SceneAtAGlance]) -> None:
    last = run[-1]
    last.run_bands = [str(row.shown.assessment.band) for row in run if row.shown]
    last.rest_after = run[LONG_RUN - 2].scene
    advice = _(
        "These follow one another with no let-up: %(names)s. Put a rest or a lighter fight between them."
    )
    last.run_warning = ShownWarning(
        RUN,
        _("Hard fights in a row"),
        advice % {"names": listed(row.scene.name for row in run)},
        acknowledged=last.scene.acknowledged_run == last.run_bands,
    )


@dataclass(frozen=True)
class Mark:
    """A point on the picture, in percents of its size, and the point before it."""

    x: str
    y: str
    before: "Mark | None"


def picture(rows: Sequence[SceneAtAGlance]) -> dict[str, object]:
    shown = [row.shown for row in rows if row.shown]
    curves = {"planned": _curve([it.planned for it in shown]), "now": _curve([it.now for it in shown])}
    return {"rows": rows, "fights": [row for row in rows if row.shown], "curves": curves}


def _curve(readings: Sequence[Reading]) -> list[Mark]:
    marks: list[Mark] = []
    for place, reading in enumerate(readings):
        if reading.position:
            marks.append(
                Mark(reading.position, f"{(place + 0.5) / len(readings):.2%}", marks[-1] if marks else None)
            )
    return marks
