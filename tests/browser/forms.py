"""Every form of the site, and how to fill it in. test_every_form.py fails on one that is missing here."""

from dataclasses import dataclass, field

from django.utils import timezone

from tests.conftest import PASSWORD

TEXT = "Typed in a tunnel"
NEW_PASSWORD = "moss on the north side"
OWN = "main form[method=post]:not([action])"
C = "/campaigns/{campaigns}/"
SHEET = C + "characters/{characters}/"
PICKED = SHEET + "?preset=swim"
TABLE = C + "table/?open=all"


@dataclass(frozen=True)
class Case:
    """`typed` is by field name: True ticks a box, and a list adds rows."""

    address: str
    typed: dict = field(default_factory=dict)
    form: str = OWN
    button: str = "button:not([type=button], [form], .unseen)"
    who: str = "GM"
    # Sent after the page is fetched, where the form is on the answer.
    posted: dict | None = None
    # Whether it changes a row of the site's own.
    writes: bool = True
    # Its answer ends or replaces the sign-in, so a repeat finds none.
    ends_sign_in: bool = False
    # How many writes a double click makes.
    taps: int = 1

    def __str__(self):
        told = [
            self.address.replace(C, ""),
            self.form != OWN and self.form,
            "[name" in self.button and self.button,
        ]
        return " ".join(filter(None, told))


def to(ending):
    return f"form[action*='{ending}']"


def act(address, button):
    return Case(address, form="#act", button=f"button{button}")


def passwords(prefix):
    return {f"{prefix}1": NEW_PASSWORD, f"{prefix}2": NEW_PASSWORD}


# One of each kind: sent by a button, saved as it is typed in, in place, a tap, and in the admin.
FIRST = [
    Case(C + "characters/new/", {"name": TEXT, "counters": [{"name": "Gold"}, {"name": "Arrows"}]}),
    Case(C + "encounters/{encounters}/", {"gm_notes": TEXT, "foes-0-count": "3"}, "#planner", button=""),
    Case(TABLE, {"shown_text": TEXT}, "#to-players"),
    act(SHEET, "[name=condition][value=curse]"),
    Case("/admin/items/item/add/", {"name": TEXT}, "#item_form", "[name=_save]", who="admin"),
]
WRITES = [
    *FIRST,
    Case("/account/sign-in/", {"username": "ours1", "password": PASSWORD}, who="nobody"),
    Case("/account/sign-up/", {"username": "newcomer", **passwords("password")}, who="nobody"),
    Case("/account/forgot/", {"who": "nobody-known"}, who="nobody", writes=False),
    Case("/account/reset/{reset}/", passwords("new_password"), who="nobody"),
    Case("/join/{join}/", {"username": "newcomer", **passwords("password")}, who="nobody"),
    Case("/account/", form=to("sign-out"), writes=False),
    Case("/account/", {"language": "en", "email": "gm@example.org", "password": PASSWORD}, to("details")),
    Case(
        "/account/", {"old_password": PASSWORD, **passwords("new_password")}, "#password", ends_sign_in=True
    ),
    Case("/account/", {"name": TEXT}, to("#tokens")),
    Case("/account/", form=to("revoke")),
    Case("/account/delete/", {"password": PASSWORD}, who="player", ends_sign_in=True),
    Case("/", form="header form"),
    Case("/", form="footer form", writes=False),
    Case("/", form=to("sample")),
    Case("/campaigns/new/", {"name": TEXT}),
    Case("/import/", {"file": "tests/kept/1.json"}),
    Case(C + "settings/", {"name": TEXT, "hold_verdicts": True}),
    Case(C + "settings/terms/", {"tags": [{"name": TEXT}]}),
    Case(C + "settings/ready-made/", {"swim-skill": "athletics"}),
    Case(C + "catalogues/", {"on": True}),
    Case(C + "delete/", {"name": "A campaign"}),
    Case(C + "members/", {"days": "3"}),
    Case(C + "members/", form=to("revoke")),
    act(C + "members/", "[name=role][value=gm]"),
    Case(C + "members/{members}/remove/"),
    Case(C + "pictures/{pictures}/delete/"),
    Case(C + "items/new/", {"name": TEXT, "effects": [{"value": "2"}]}),
    Case(C + "items/{items}/edit/", {"description": TEXT}),
    Case(C + "items/{items}/", {"quantity": "2"}, "#give-item", "button[value=stash]"),
    Case(C + "party/", {"gear": "2 torches"}, "#add-to-stash", who="player"),
    Case(C + "party/?open=all", {"quantity": "20"}, "#stash [id^=move-]", "button[name=to]", who="player"),
    Case(C + "adventures/scenes/{scenes}/", {"q": "120 gold"}, "#add-treasure", "button[form=add-treasure]"),
    Case(TABLE, form="[id^=give-treasure-]", button="button[value=stash]"),
    Case(C + "items/import/", {"pasted": f"Name,Armour\n{TEXT},1"}, button="[name=check]", writes=False),
    Case(C + "creatures/{creatures}/", {"total": "9"}, "#roll-for"),
    Case(C + "creatures/{creatures}/edit/", {"notes": TEXT}),
    Case(C + "encounters/", form=to("encounters")),
    Case(C + "encounters/{encounters}/copy/"),
    Case(C + "adventures/"),
    Case(C + "adventures/", form=to("archive")),
    Case(C + "adventures/{adventures}/", {"gm_notes": TEXT}, button=""),
    Case(C + "journal/new/", {"name": TEXT, "everyone": True}),
    Case(C + "journal/{journal}/", {"text": TEXT}, "#page-texts", button=""),
    Case(C + "journal/{journal}/edit/", {"subtitle": TEXT}),
    Case(C + "journal/{journal}/delete/"),
    Case(C + "evenings/{evenings}/", {"text": TEXT, "shared": True}, "#add-note"),
    Case(C + "evenings/{evenings}/", {"recap": TEXT}, "#recap", button=""),
    Case(C + "evenings/{evenings}/delete/"),
    Case(C + "evenings/notes/{notes}/edit/", {"text": TEXT}),
    Case(C + "evenings/notes/{notes}/delete/"),
    Case(C + "evenings/next/", {"at": f"{timezone.now().year + 1}-01-07T20:00", "place": TEXT}),
    Case(TABLE, {"text": TEXT}, "#quick-note"),
    Case(C + "adventures/scenes/{scenes}/", {"read_aloud": TEXT, "rest": True}, button=""),
    Case(C + "adventures/checks/{checks}/", {"name": TEXT}),
    Case(SHEET, {"notes": TEXT}, "#notes", button="", who="player"),
    Case(PICKED, {"total": "7"}, "#own-roll", "button[form=own-roll][name=real]", who="player"),
    Case(SHEET, {"total": "7"}, "form.answer", "button[name=real]", who="player"),
    Case(SHEET, form=to("count") + "[data-repeatable]", who="player", taps=2),
    Case(SHEET + "edit/", {"free_fields": [{"name": "Trade", "value": TEXT}]}, who="player"),
    Case(SHEET + "give/", form=f"#found-items {to('give')}"),
    Case(SHEET + "conditions/{conditions}/", {"name": TEXT}),
    Case(TABLE, {"name": TEXT, "value": "-2"}, "#strike-all", "button.primary"),
    Case(TABLE, {"throw": "2d6+3"}, "#throw"),
    Case(TABLE, {"scene": ""}, "#go-to-scene"),
    Case(TABLE, {"name": TEXT, "value": "4"}, "#order-row"),
    Case(TABLE, {"amount": "-2"}, "[data-foe] [id^=other-counter-][data-amount]"),
    Case(TABLE, {"new_counter": TEXT, "full": "7"}, "[data-foe] [id^=new-counter-]"),
    Case(TABLE, {"down": "5"}, "[id^=horde-]"),
    Case(TABLE, {"heads": "3"}, "[id^=split-]"),
    Case(TABLE, {"dice": "d20"}, "#turn-numbers"),
    Case(TABLE, {"amount": "=5"}, "[data-fighter] > [data-amount]", "input.amount"),
    Case(TABLE, {"last_round": "9"}, "form:has(#last-round)"),
    Case(TABLE, {"party_penalty": "2", "party_penalty_name": TEXT}, "#outside-form"),
    Case(C + "table/fights/{fights}/end/", {"notes": TEXT}),
    act(TABLE, "[name=round]"),
    act(TABLE, "[data-with^='#call,']"),
    act(C + "adventures/{adventures}/", "[formaction$='scenes/']"),
    Case("/admin/", form="form.language", who="admin"),
    Case(
        "/admin/items/item/",
        {"appearance": TEXT},
        "form.tool",
        who="admin",
        posted={"action": "edit_together", "select_across": "1", "_selected_action": "{site item}"},
    ),
]
# A file is sent as soon as it is chosen. test_pictures.py takes it through the same mishaps.
UPLOADS = [Case(SHEET + "edit/", form=".add-picture")]
# These write nothing. What is picked in them stays in the address.
VIEWS = [
    Case(PICKED, {"situational": "4"}, "#roll"),
    Case(TABLE, {"name": TEXT}, "#call"),
    Case(C + "creatures/{creatures}/", {"situational": "4"}, "#creature-roll"),
    Case(TABLE, {"blind": True}, "#call-options"),
    Case(C + "table/rolls/", {"verdict": "held"}, "#filters"),
    Case(C + "journal/", {"q": "letter"}, "#page-filters"),
    Case(C + "items/", {"q": "ring"}, "#search"),
    Case(C + "search/", {"q": "ring"}, "#search"),
    Case(C + "adventures/{adventures}/", {"exhaustion": "severe"}, "#what-if"),
    Case("/", {"exhaustion": "severe"}, "#tryouts", who="nobody"),
    Case("/calculators/rating/", {"modifiers": [{"value": "2"}]}, "main form", who="nobody"),
    Case("/calculators/encounter/", {"hint": TEXT}, "main form", who="nobody"),
]
# These hold only a few letters to look something up by, or nothing.
LOOKUPS = [
    Case(SHEET, {"q": "ring"}, "form[role=search]"),
    Case(TABLE, {"q": "ring"}, "form[role=search]:not(#find-page)"),
    Case(TABLE, {"q": "map"}, "#find-page"),
    Case(C + "encounters/{encounters}/", {"q": "wolf"}, "#no-form"),
    Case(C + "adventures/scenes/{scenes}/", form="#no-form"),
    Case(C + "items/import/", form=to("export")),
]
