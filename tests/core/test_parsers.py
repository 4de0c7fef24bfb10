"""Values as people write them, in either language."""

import pytest
from django.core.exceptions import ValidationError
from django.utils import translation

from campaign.core.parsers import read_names, read_number, read_yes_no
from campaign.core.text import fold
from campaign.core.vocabulary import Terms
from campaign.game import words
from campaign.game.dice import read_dice
from campaign.game.terrain import read_terrain
from rules.limits import MODIFIER


@pytest.mark.parametrize("text", ["-4", "4-", "−4", "4−", "–4", "4–", "\u200e-4\u200f", "\xa04 -", -4, -4.0])
def test_a_minus_comes_first_or_last_as_any_dash(text):
    assert read_number(text, MODIFIER) == -4


@pytest.mark.parametrize("text", ["2", "+2", "2+"])
def test_so_does_a_plus(text):
    assert read_number(text, MODIFIER) == 2


@pytest.mark.parametrize(
    "value", ["", "-", "-4-", "+4-", "2.5", "1,000", "1 2", "four", "²", True, None, [1]]
)
def test_anything_else_is_not_a_number(value):
    with pytest.raises(ValidationError, match="not a whole number"):
        read_number(value, MODIFIER)


@pytest.mark.parametrize("value", [100, "100-", 10**20, pytest.param("9" * 5000, id="thousands of digits")])
def test_a_number_out_of_range_is_told_the_range(value):
    with pytest.raises(ValidationError, match="use -99 to 99"):
        read_number(value, MODIFIER)


def test_terrain_may_carry_its_percent_sign():
    assert [read_terrain(text) for text in ("0", "10%", "%50")] == [0, 10, 50]


@pytest.mark.parametrize("value", [9, 51, -10, 99_999, 10**40])
def test_other_terrain_is_told_the_rule(value):
    with pytest.raises(ValidationError, match="0, or 10 to 50"):
        read_terrain(value)


@pytest.mark.parametrize("word", ["yes", "Y", "true", "1", "x", "V", "✓", "✔\ufe0f", "כן", True])
def test_yes(word):
    assert read_yes_no(word) is True


@pytest.mark.parametrize("word", ["no", "N", "false", "0", "לא", "", False])
def test_no(word):
    assert read_yes_no(word) is False


@pytest.mark.parametrize("word", ["maybe", "2", "-1", [], None])
def test_neither_yes_nor_no(word):
    with pytest.raises(ValidationError, match="neither yes nor no"):
        read_yes_no(word)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("3ק", "how many sides"), ("0ק6", "number of dice"), ("3ק0", "number of sides"), ("4d6kh3", "“kh3”")],
)
def test_mistyped_dice_are_told_the_cause(text, cause):
    with pytest.raises(ValidationError, match=cause):
        read_dice(text)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Fire", "fIRE"), ("חָכְמָה", "חכמה"), ("רצון", "רצונ"), ('שה"ם', "שה״ם"), ("Rabbit's", "Rabbit’s")],
)
def test_matching_ignores_case_niqqud_final_letters_and_the_kind_of_quote(one, other):
    assert fold(one) == fold(other) != fold(f"{other}s")


def test_a_list_keeps_each_name_once_as_first_typed():
    assert read_names("Cold, cold;  Deep  water,,\n") == ["Cold", "Deep water"]


@pytest.mark.parametrize(
    ("vocabulary", "spellings"),
    [
        (
            words.ATTRIBUTES,
            "strength: כוח, כח; fitness: כושר; dexterity: זריזות; charisma: כריזמה; luck: מזל",
        ),
        (words.ATTRIBUTES, "intelligence: תבונה; wisdom: חוכמה, חכמה; willpower: כוח רצון, כח רצון"),
        (words.ROLL_KINDS, "save: גלגול הצלה, גלגולי הצלה; attribute_check: בדיקת תכונה"),
        (words.ROLL_KINDS, "skill_check: בדיקת כשרון, בדיקת כישרון, Skill check"),
        (words.DIFFICULTIES, "banal: בנאלי, עלוב; easy: קל; medium: בינוני; medium_hard: בינוני-קשה"),
        (words.DIFFICULTIES, "hard: קשה; very_hard: קשה מאד, קשה מאוד; nearly_impossible: כמעט בלתי אפשרי"),
        (words.TIERS, "rabble: אספסוף; routine: שגרתי; challenging: מאתגר; deadly: קטלני; epic: יריב אפי"),
        (words.BANDS, "pathetic: עלובה; easy: קלה; normal: רגילה; hard: קשה; dangerous: מסוכנת"),
        (words.BANDS, "too_deadly: קטלנית מדי"),
        (words.EXHAUSTION, "light: התשה קלה; medium: התשה בינונית; severe: התשה קשה"),
        (words.CONDITIONS, "partial_shock: הלם חלקי; curse: קללה; poison: רעל"),
        (words.SKILLS, "athletics: אתלטיקה"),
        (words.TAGS, "fire: אש; acid: חומצה; poison: רעל"),
    ],
    ids=lambda value: value.partition(":")[0] if isinstance(value, str) else "",
)
@pytest.mark.parametrize("language", ["en", "he"])
def test_the_games_words_are_known_whatever_the_readers_language(vocabulary, spellings, language):
    rows = (row.split(": ") for row in spellings.split("; "))
    keys = {name: key for key, names in rows for name in names.split(", ")}
    with translation.override(language):
        assert {name: vocabulary.find(name) for name in keys} == keys


def test_a_near_miss_is_offered_its_likely_meaning():
    with pytest.raises(ValidationError) as refusal:
        words.TIERS.read("קטלנ")
    assert "Did you mean “\u2068קטלני\u2069”" in refusal.value.message


def test_a_skill_has_one_spelling_and_a_built_in_one_its_key():
    assert list(Terms(words.SKILLS, ["אתלטיקה", "Stealth", "Athletics", "STEALTH"])) == [
        "athletics",
        "Stealth",
    ]
