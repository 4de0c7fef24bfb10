"""Texts of the greatest length that a form takes: ordinary ones, and ones built to be costly."""

from campaign.core.fields import TEXT_LENGTH


def filled(piece, start="", end=""):
    return start + piece * ((TEXT_LENGTH - len(start) - len(end)) // len(piece)) + end


SENTENCE = "The cave smells of wet moss, and something drips in the dark ahead. "
PROSE = filled(SENTENCE * 3 + "Who goes first? Careful: it is knee-deep!\n\n")
ORDINARY = {
    "prose": PROSE,
    "hebrew": filled("המערה מדיפה ריח של טחב רטוב, ומשהו מטפטף בחושך. " * 3 + "**זהירות!**\n\n"),
    "notes": filled(
        f"## The pool\n\n{SENTENCE * 4}It is **deep**.\n\n> {SENTENCE * 2}\n\n"
        + f"- *Search*: {SENTENCE}\n" * 3
        + "\nSee [the map](https://example.test/map).\n\n"
    ),
    "200 links": "- [[The old miller]], who lies\n" * 200,
    "a list": filled(f"- {SENTENCE}\n"),
    "a d100 table": "| d100 | Who | Where |\n|-|-|-|\n"
    + "| 17 | A goblin with a lantern | By the pool |\n" * 100,
    "200 short items": "- **Rope**, ten metres: 2 silver\n" * 200,
    "a small dense table": "|a|b|c|d|e|f|\n|-|-|-|-|-|-|\n" + "|1|2|3|4|5|6|\n" * 20,
}
COSTLY = {
    "wide tables with short rows": filled("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n"),
    "one very wide table": filled("a\n", "|a" * 4000 + "\n" + "|-" * 4000 + "\n"),
    "a head alone": "|a" * 4999 + "\n" + "|-" * 4999,
    "dense cells": filled("|a|b|\n", "|a|b|\n|-|-|\n"),
    "a long reference cited often": filled("[a] ", "[a]: http://example.test/" + "x" * 10_000 + "\n\n"),
    "a long reference cited a little": "[a]: /" + "x" * 19_000 + "\n\n" + "[a] " * 200,
    "a long title cited": "[a]: / '" + '"' * 19_000 + "'\n\n" + "[a] " * 4,
    "definitions": filled("[a]: b\n"),
    "an address to encode": filled("א", "[a](", ")"),
    "an address with no end": filled("x", "[a](" * 30),
    "titles with no end": filled("x", "[a](b (" * 500),
    "a title of many lines": filled("x\n", "[a]: b '"),
    "a long autolink": filled("%D7%90", "<http://a/", ">"),
    "a long host": "<http://" + "".join(chr(0x4E00 + n) for n in range(19_000)) + ">",
    "many hosts": filled("[a](http://" + "".join(chr(0x4E00 + n) for n in range(240)) + ") "),
    "links by name": filled("[[a]]"),
    "highlights": filled("==a "),
    "pictures in pictures": "![" * 4000 + "a" + "](b)" * 2000,
    "footnotes": filled("[^a]", "[^a]: b\n\n"),
    "tasks": filled("- [ ] a\n"),
    "autolinks": filled("<ab:c>"),
    "links": filled("[a](b)"),
    "open brackets": filled("["),
    "nested brackets": "[" * 9999 + "a" + "]" * 9999,
    "brackets around a long label": filled("x", "[a]: b\n\n" + "[" * 15, "]" * 15),
    "deep quotations": filled(">"),
    "deep quotations, line by line": filled(">" * 15 + "a\n"),
    "lazy quotations": filled("a\n", ">" * 15),
    "quotations that end at once": filled("> # a\nb\n"),
    "deep lists": filled("- "),
    "deep lists, line by line": filled("- " * 8 + "a\n"),
    "a deep list on a long line": filled("- ", "", "a"),
    "empty items": filled("-\n"),
    "empty lines": filled("\n", "a"),
    "empty lines in a list": filled("\n", "- " * 8 + "a", "b"),
    "short lines": filled("a\n"),
    "short paragraphs": filled("a\n\n"),
    "headings": filled("#\n"),
    "rules": filled("***\n"),
    "one run of stars": filled("*", "a", "a"),
    "matched runs of stars": "*" * 9999 + "a" + "*" * 9999,
    "emphasis": filled("*a* "),
    "unmatched emphasis": filled("*a _b "),
    "backticks": filled("`a``"),
    "a run of backticks": filled("`", "a"),
    "entities": filled("&amp;"),
    "escapes": filled("\\*"),
    "quotation marks": filled('"'),
    "angles": filled("<"),
    "a fence": filled("\n", "```"),
    "spaces": filled(" ", "a", "\nb"),
}
