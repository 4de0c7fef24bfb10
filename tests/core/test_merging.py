import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.core.merging.rows import Row, merge_rows
from campaign.core.merging.text import merge_text


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        (
            "A red door. A cold hall.",
            "A blue door. A cold hall.",
            "A red door. A hot hall.",
            "A blue door. A hot hall.",
        ),
        ("דלת אדומה, אולם קר", "דלת כחולה, אולם קר", "דלת אדומה, אולם חם", "דלת כחולה, אולם חם"),
        ("Notes.", "Notes.\nMine", "Notes.\nTheirs", "Notes.\nTheirs\nMine"),
        ("Notes.", "Notes. Mine", "Notes. Theirs", "Notes. Theirs\nMine"),
        ("Notes.", "Notes. More", "Notes.\nTheirs", "Notes. More\nTheirs"),
        ("", "Mine", "Theirs", "Theirs\nMine"),
        ("", "no", "a gnome", "a gnome\nno"),
        ("a\nz", "a\nmine\nz", "a\ntheirs\nz", "a\ntheirs\nmine\nz"),
        ("a\nb\nc", "a\nc", "a\nb\nc\nd", "a\nc\nd"),
        # After a lost answer: typing on, and sending again what has been merged already.
        ("It is", "It is very dark", "It is ve", "It is very dark"),
        ("It is v", "It is very dark", "It is ver", "It is very dark"),
        ("Notes.", "Notes.\nMine", "Notes.\nTheirs\nMine", "Notes.\nTheirs\nMine"),
    ],
)
def test_edits_of_a_text_that_do_not_overlap_merge(base, mine, theirs, merged):
    merge = merge_text(base, mine, theirs)
    assert (merge.mine, merge.theirs) == (merged, merged)


def test_either_side_of_a_clash_keeps_the_other_edits_and_both_keeps_whole_lines():
    merge = merge_text("Top\nA red door\nEnd", "Head\nA blue door\nEnd", "Top\nA green door\nEnd\nMore")
    assert merge.mine == "Head\nA blue door\nEnd\nMore"
    assert merge.theirs == "Head\nA green door\nEnd\nMore"
    assert merge.both == "Head\nA green door\nA blue door\nEnd\nMore"


@pytest.mark.parametrize(
    ("base", "mine", "theirs"),
    [
        ("A door", "A red door", "A blue door"),
        ("one two three", "four five six", "one two and three"),
        ("a\nold line\nz", "a\nz", "a\nold long line\nz"),
    ],
)
def test_edits_of_the_same_words_clash(base, mine, theirs):
    assert merge_text(base, mine, theirs).clashes


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.data(), st.lists(st.sampled_from(["a", "b", "cc", ".", "\n"]), max_size=8))
def test_no_word_that_either_side_typed_is_lost(data, base):
    def edited(word):
        start = data.draw(st.integers(0, len(base)))
        return " ".join([*base[:start], word, *base[data.draw(st.integers(start, len(base))) :]]).strip()

    merge = merge_text(" ".join(base).strip(), edited("MINE"), edited("THEIRS"))
    assert (merge.mine.count("MINE"), merge.theirs.count("THEIRS")) == (1, 1)
    assert (merge.both.count("MINE"), merge.both.count("THEIRS")) == (1, 1)


def rows(text):
    """ "a12 b34" is two rows, each a name and two cells."""
    return [dict(zip(("name", "x", "y"), it, strict=True)) for it in text.split()]


def merged_rows(base, mine, theirs):
    merge = merge_rows(rows(base), *([Row(it, it) for it in rows(side)] for side in (mine, theirs)), ["name"])
    return [" ".join("".join(it.values()) for it in side) for side in (merge.mine, merge.theirs, merge.both)]


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("a11", "a11 b22", "a11 c33", "a11 c33 b22"),
        ("a11", "a11 b22", "a11 b22 c33", "a11 b22 c33"),
        ("a11", "a21", "a13", "a23"),
        ("a11", "z11", "a33", "z33"),
        ("a11 b22", "b22", "a11 b33", "b33"),
        ("a11 b22 c33", "b22 c33", "a11 b22", "b22"),
        ("a11 b22 c33", "c33 a11 b22", "a11 b44 c33 d55", "c33 a11 b44 d55"),
        ("a11 b22", "a11 n00 b22", "b22 a11", "n00 b22 a11"),
        ("a11 a11", "a11 a12", "a31 a11", "a31 a12"),
    ],
)
def test_edits_of_different_rows_or_cells_merge(base, mine, theirs, merged):
    assert merged_rows(base, mine, theirs) == [merged] * 3


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "choices"),
    [
        ("a11", "a21", "a34 b55", ["a24 b55", "a34 b55", "a34 a24 b55"]),
        ("a11 b22", "b22", "a33 b22", ["b22", "a33 b22", "a33 b22"]),
        ("", "a11", "a22", ["a11", "a22", "a22 a11"]),
        ("a11 b22 c33", "b22 a11 c33", "a11 c33 b22", ["b22 a11 c33", "a11 c33 b22", "b22 a11 c33"]),
    ],
)
def test_rows_that_clash(base, mine, theirs, choices):
    assert merged_rows(base, mine, theirs) == choices
