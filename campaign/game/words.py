"""The game's words: what each is called, and the other ways in which people write it."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.core.vocabulary import Vocabulary
from rules import (
    Attribute,
    Band,
    Difficulty,
    Exactly75,
    Exhaustion,
    LuckApplies,
    Purpose,
    Role,
    RollKind,
    Rounding,
    Shape,
    Tier,
)

ATTRIBUTES = Vocabulary(
    {
        Attribute.STRENGTH: _("Strength"),
        Attribute.FITNESS: _("Fitness"),
        Attribute.DEXTERITY: _("Dexterity"),
        Attribute.CHARISMA: _("Charisma"),
        Attribute.INTELLIGENCE: _("Intelligence"),
        Attribute.WISDOM: _("Wisdom"),
        Attribute.WILLPOWER: _("Willpower"),
        Attribute.LUCK: _("Luck"),
    },
    also={
        Attribute.STRENGTH: "כח",
        Attribute.FITNESS: "כשר",
        Attribute.WISDOM: "חכמה",
        Attribute.WILLPOWER: "כח רצון, כוח הרצון, כח הרצון, will power",
    },
)

ROLL_KINDS = Vocabulary(
    {
        RollKind.SAVE: pgettext_lazy("kind of roll", "Save"),
        RollKind.SKILL_CHECK: _("Skill check"),
        RollKind.ATTRIBUTE_CHECK: _("Attribute check"),
    },
    also={
        RollKind.SAVE: "saves, all saves, saving throw, saving throws, גלגולי הצלה, גילגול הצלה, "
        "גילגולי הצלה, הצלה, הצלות, גלגולי ההצלה, כל גלגולי ההצלה",
        RollKind.SKILL_CHECK: "skill checks, בדיקות כשרון, בדיקת כישרון, בדיקות כישרון",
        RollKind.ATTRIBUTE_CHECK: "attribute checks, בדיקות תכונה",
    },
)

DIFFICULTIES = Vocabulary(
    {
        Difficulty.BANAL: pgettext_lazy("dice", "Banal"),
        Difficulty.EASY: pgettext_lazy("dice", "Easy"),
        Difficulty.MEDIUM: pgettext_lazy("dice", "Medium"),
        Difficulty.MEDIUM_HARD: pgettext_lazy("dice", "Medium-hard"),
        Difficulty.HARD: pgettext_lazy("dice", "Hard"),
        Difficulty.VERY_HARD: pgettext_lazy("dice", "Very hard"),
        Difficulty.NEARLY_IMPOSSIBLE: pgettext_lazy("dice", "Nearly impossible"),
    },
    also={Difficulty.BANAL: "עלוב", Difficulty.VERY_HARD: "קשה מאוד"},
)

EXHAUSTION = Vocabulary(
    {
        Exhaustion.NONE: _("Not exhausted"),
        Exhaustion.LIGHT: _("Light exhaustion"),
        Exhaustion.MEDIUM: _("Medium exhaustion"),
        Exhaustion.SEVERE: _("Severe exhaustion"),
    },
    also={
        Exhaustion.NONE: "אין, ללא",
        Exhaustion.LIGHT: "קלה",
        Exhaustion.MEDIUM: "בינונית",
        Exhaustion.SEVERE: "קשה",
    },
)

# For a control whose heading already says "exhaustion".
EXHAUSTION_LEVELS = Vocabulary(
    {
        Exhaustion.NONE: pgettext_lazy("exhaustion", "None"),
        Exhaustion.LIGHT: pgettext_lazy("exhaustion", "Light"),
        Exhaustion.MEDIUM: pgettext_lazy("exhaustion", "Medium"),
        Exhaustion.SEVERE: pgettext_lazy("exhaustion", "Severe"),
    }
)

TIERS = Vocabulary(
    {
        Tier.RABBLE: _("Rabble"),
        Tier.ROUTINE: _("Routine"),
        Tier.CHALLENGING: _("Challenging"),
        Tier.DEADLY: _("Deadly"),
        Tier.EPIC: _("Epic"),
    },
    also={
        Tier.ROUTINE: "שיגרתי, שגרתיים, שיגרתיים, שגרתית, שיגרתית, יריב שגרתי",
        Tier.CHALLENGING: "מאתגרים, מאתגרת, יריב מאתגר",
        Tier.DEADLY: "קטלניים, קטלנית, יריב קטלני",
        Tier.EPIC: "אפי, אפית, אפיים, יריבים אפיים, epic foe",
    },
)

BANDS = Vocabulary(
    {
        Band.PATHETIC: pgettext_lazy("band", "Pathetic"),
        Band.EASY: pgettext_lazy("band", "Easy"),
        Band.NORMAL: pgettext_lazy("band", "Normal"),
        Band.HARD: pgettext_lazy("band", "Hard"),
        Band.DANGEROUS: pgettext_lazy("band", "Dangerous"),
        Band.TOO_DEADLY: pgettext_lazy("band", "Too deadly"),
    }
)

PURPOSES = Vocabulary(
    {
        Purpose.FIGHT: _("Fight"),
        Purpose.AVOID: _("Avoid"),
        Purpose.SURVIVE: _("Survive"),
        Purpose.PROVOKED: _("Provoked"),
    }
)

ROLES = Vocabulary(
    {
        Role.ORDINARY: _("Ordinary"),
        Role.MILESTONE: _("Milestone"),
        Role.FINALE: _("Finale"),
        Role.FIGHT_FOR_LIFE: _("Fight for life"),
    }
)

SHAPES = Vocabulary(
    {
        Shape.LONE: _("A lone foe"),
        Shape.LEADER: _("A leader with followers"),
        Shape.EQUALS: _("A band of equals"),
        Shape.HORDE: _("A horde"),
    }
)

ROUNDINGS = Vocabulary({Rounding.DOWN: _("Down"), Rounding.UP: _("Up")})
LUCK_APPLIES = Vocabulary(
    {LuckApplies.SAVES: _("Saves"), LuckApplies.ALL: _("All rolls"), LuckApplies.OFF: _("No rolls")}
)
EXACTLY_75 = Vocabulary(
    {Exactly75.NORMAL: pgettext_lazy("band", "Normal"), Exactly75.HARD: pgettext_lazy("band", "Hard")}
)

CONDITIONS: Vocabulary[str] = Vocabulary(
    {"partial_shock": _("Partial shock"), "curse": _("Curse"), "poison": _("Poison")}
)

SKILLS: Vocabulary[str] = Vocabulary({"athletics": _("Athletics")})
TAGS: Vocabulary[str] = Vocabulary(
    {
        "acid": _("Acid"),
        "fire": _("Fire"),
        "poison": _("Poison"),
        "disease": _("Disease"),
        "paralysis": _("Paralysis"),
        "petrification": _("Petrification"),
        "illusion": _("Illusion"),
        "charm": _("Charm"),
        "enslavement": _("Enslavement"),
        "fear": _("Fear"),
        "mind_control": _("Mind control"),
    },
    also={
        "poison": "רעלים, poisons",
        "disease": "מחלות, diseases",
        "petrification": "איבון",
        "illusion": "אשליות, אשלייה, illusions",
        "charm": "הקסמות, charms",
        "enslavement": "שיעבוד",
        "mind_control": "שליטה מנטלית, שליטה במחשבות, שליטה בתודעה",
    },
)
