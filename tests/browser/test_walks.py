"""Four people's first use of the site. They press only what the page in front of them offers."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from campaign.campaigns.services import create_campaign, invite
from campaign.home.sample import create_sample
from tests.browser.steps import (
    connected,
    expect_band,
    go_to,
    press,
    sign_up,
    signed_in,
    taps,
    words_in,
    write_scene,
)
from tests.conftest import PASSWORD, new_user
from tests.hosting.sites import Site

PARTY = ["קאריול", "Noa", "דנה", "איתי"]
SCENES = {"השער": "easy", "הגשר": "normal", "Blue Pool": None, "הקן": "hard", "המקדש": "dangerous"}
# A title above the header, a header of its own, two languages, a misspelt tier and an empty line.
MESSY = """My monsters;;;
Name;How nasty;Ranged;Tags
Cave rat;rabble;no;cave
;;;
תולע טחב;מאתגר;כן;מערה
Marsh troll;dedly;V;"marsh, night"
"""


@pytest.mark.usefixtures("book_items")
@pytest.mark.slow
def test_a_gm_goes_from_sign_up_to_a_party_of_four_and_a_rated_adventure(open_page):
    say, gm = words_in("he"), open_page("he")
    next_step = gm.locator("[aria-current=step] a, [data-next-step] a")
    gm.goto("/")
    press(gm, say("Start a campaign"))
    sign_up(gm, say, "מאיה", "Sign up")
    gm.get_by_label(say("Campaign name")).fill("מערת הטחב")
    press(gm, say("Create the campaign"))

    next_step.click()
    for name in PARTY:
        expect(gm.get_by_label(say("Character name"))).to_be_empty()
        gm.get_by_label(say("Character name")).fill(name)
        gm.get_by_label(say("Dexterity")).fill("17")
        press(gm, say("Save") if name == PARTY[-1] else say("Save and add another", "character"))
    expect(gm.locator("[data-character] h2")).to_have_text(PARTY)

    next_step.click()
    press(gm, say("Make an invitation link"))
    expect(gm.get_by_label(say("Invitation link"), exact=True)).to_be_visible()

    next_step.click()
    press(gm, say("New adventure"))
    expect(gm.get_by_label(say("Adventure name"))).to_be_focused()
    gm.keyboard.type("מתחת לטחב")
    for name, band in SCENES.items():
        write_scene(gm, say, name, band)
    press(gm, "מתחת לטחב")
    expect(gm.locator("#scenes > li strong").filter(has=gm.locator("bdi"))).to_have_text(list(SCENES))
    expect(gm.locator("#scenes .band")).to_contain_text(
        [say(it.title(), "band") for it in SCENES.values() if it]
    )

    press(gm, say("Start at the table"))
    gm.wait_for_url("**/table/")
    gm.get_by_role("button", name="השער").click()
    expect_band(gm, "easy", "now")


@pytest.mark.usefixtures("book_items")
def test_a_player_goes_from_an_invitation_to_a_first_roll_in_under_ten_taps(open_page):
    invitation = invite(create_campaign(new_user("gm"), "מערת הטחב"), "player")
    say, phone = words_in("he"), open_page("he", phone=True, dark=True)

    def type_into(field, text):
        field.tap()
        phone.keyboard.type(text)

    phone.goto(invitation.get_absolute_url())
    with taps(phone, 8):
        expect(phone.get_by_label(say("Username"))).to_be_focused()
        phone.keyboard.type("יואב")
        type_into(phone.locator("[name=password1]"), PASSWORD)
        type_into(phone.locator("[name=password2]"), PASSWORD)
        press(phone, say("Sign up and join"))
        press(phone, say("New character"))
        expect(phone.get_by_label(say("Character name"))).to_be_focused()
        phone.keyboard.type("Kariol")
        type_into(phone.get_by_label(say("Dexterity")), "17")
        press(phone, say("Save"))
        phone.locator("#attribute-dexterity").tap()
        roll = phone.get_by_role("button", name=say("Roll"), exact=True)
        roll.tap()
    expect(phone.locator("[data-rating]")).to_have_text("17")
    expect(phone.locator("[data-result] [data-verdict]")).to_be_in_viewport(ratio=1)


@pytest.mark.usefixtures("book_items")
@pytest.mark.slow
def test_an_evening_with_a_curse_a_blind_roll_an_absence_a_slip_and_a_drifting_finale(real_site, open_page):
    say = words_in("en")
    sample = create_sample(new_user("gm"), [new_user("yoav"), new_user("tamar")])
    _kariol, noa, dana, _itai = sample.campaign.characters.all()
    gm = signed_in(open_page("en"), sample)
    phone = signed_in(open_page("en", phone=True, dark=True), noa.player)
    gm.goto(sample.campaign.adventures.get().get_absolute_url())
    press(gm, say("Start at the table"))
    phone.goto(sample.campaign.get_absolute_url())
    press(phone, "Noa")
    connected(gm, phone)
    asked, log = phone.locator("[data-call]"), gm.locator("#latest")

    def send_away(character):
        row = gm.locator(f"[data-fighter='{character.pk}']")
        row.locator(".menu > summary").click()
        press(row, "Away")

    def go_on_to(scene):
        press(gm, "Next scene")
        expect(gm.locator("#scene h2").first).to_have_text(scene)

    press(gm, "Show to everyone")
    expect(phone.locator("#revealed")).to_contain_text("Warm mist")

    # The ring takes 2 from Noa's saves, and only the GM knows.
    gm.locator("#call").get_by_label("Wisdom", exact=True).click()
    press(gm, "Call the roll")
    expect(asked.locator("[data-rating]")).to_have_text("16")
    expect(gm.locator("[data-call] li", has_text="Noa")).to_contain_text("Rating 14")
    asked.get_by_label("The total of real dice").fill("15")
    press(asked, "Enter")
    expect(phone.locator("#turns [data-verdict]")).to_have_text("Waiting for the GM's verdict")
    press(gm, "Roll for all who are left")
    press(gm, "Give the verdict")
    expect(phone.locator("#turns [data-verdict]")).to_have_text("Failure")

    go_on_to("Ambush on the bridge")
    gm.get_by_role("checkbox", name="Blind").check()
    gm.get_by_role("button", name="Jump a pit").click()
    expect(asked).to_contain_text("A blind roll")
    press(asked, "Roll")
    expect(phone.locator("#turns [data-verdict]").first).to_have_text("Only the GM knows")
    expect(log.locator("[data-roll]").first).to_contain_text(
        re.compile("Noa.*Blind.*(Success|Failure)", re.S)
    )
    press(gm, "Cancel the call")

    for scene in ("The quiet pool", "The worms' nest", "The steam temple"):
        go_on_to(scene)
    press(gm, "Start: The steam temple")
    expect_band(gm, "dangerous", "now")
    send_away(noa)
    expect(phone.locator("#pills")).to_contain_text("Away")
    expect(gm.locator("#last-change")).to_contain_text("Noa")
    press(gm, "Undo")
    expect(phone.locator("#pills")).not_to_contain_text("Away")
    expect_band(gm, "dangerous", "now")
    send_away(dana)
    expect_band(gm, "too_deadly", "now")
    expect_band(gm, "dangerous")
    expect(gm.locator("[data-warning=harder_than_planned]")).to_contain_text("Dana")

    press(gm, "End the encounter")
    gm.get_by_role("group", name="Noa").get_by_role("radio", name="Medium").check()
    gm.get_by_role("button", name="End the encounter").click()
    expect(phone.locator("#pills")).to_contain_text("Medium exhaustion")
    press(gm, "Past encounters")
    expect(gm.locator("[data-fight]")).to_contain_text("Victory")
    press(gm, "The table")
    press(gm, "The whole log")
    expect(gm.locator("[data-roll]")).to_have_count(5)

    press(gm, "Party")
    press(gm, "Noa")
    expect(phone.locator("#inventory")).not_to_contain_text("−2")
    gm.locator("#inventory .row", has_text="Cursed").locator(".menu > summary").click()
    press(gm, "Reveal the curse")
    expect(phone.locator("#inventory")).to_contain_text("−2")


@pytest.fixture
def hosts(tmp_path):
    sites = [Site(tmp_path / name, DJANGO_SUPERUSER_PASSWORD=PASSWORD) for name in ("old", "new")]
    yield sites
    for site in sites:
        site.close()
    shutil.rmtree(tmp_path)


@pytest.mark.slow
def test_an_admin_imports_and_publishes_a_catalogue_then_backs_up_and_restores(open_page, hosts, tmp_path):
    old, new = hosts
    admin, backup = open_page("en"), tmp_path / "site.backup"

    def run(site, *command):
        result = site.run(*command)
        assert result.returncode == 0, result.stderr

    def sign_in(server):
        admin.context.clear_cookies()
        admin.goto(f"http://localhost:{server.port}/")
        press(admin, "Sign in")
        admin.get_by_label("Username").fill("root")
        admin.get_by_label("Password").fill(PASSWORD)
        admin.get_by_role("button", name="Sign in").click()

    server = old.serve("--workers=1")
    run(old, "createsuperuser", "--noinput", "--username=root", "--email=")
    sign_in(server)
    press(admin, "Admin panel")
    admin.locator(".model-catalogue").get_by_role("link", name="Add").click()
    admin.locator("#id_name").fill("Marsh monsters")
    press(admin, "Save")
    row = admin.locator("tr", has_text="Marsh monsters")
    press(row.locator(".field-creature_count"), "Import")
    admin.get_by_label("File", exact=True).set_input_files(
        {"name": "monsters.csv", "mimeType": "text/csv", "buffer": MESSY.encode("cp1255")}
    )
    admin.get_by_label("How nasty").select_option("tier")
    expect(admin.locator("[data-outcome=problems]")).to_contain_text("Did you mean “deadly”?")
    admin.get_by_label(re.compile("^dedly")).select_option("deadly")
    expect(admin.locator("[data-counts]")).to_contain_text("New: 3")
    press(admin, "Import")
    press(admin, "To the list")
    # With the first bestiary's.
    expect(admin.locator("#result_list tbody tr")).to_have_count(25 + 3)

    admin.locator(".breadcrumbs a").first.click()
    admin.locator(".model-catalogue").get_by_role("link", name="Catalogues").click()
    press(admin, "Marsh monsters")
    admin.get_by_label("Published").check()
    press(admin, "Save")
    expect(row.locator(".field-state")).to_have_text("Published")

    run(old, "backup", backup)
    server.stop()
    run(new, "restore", backup)
    sign_in(new.serve("--workers=1"))
    press(admin, "Add a sample campaign")
    expect(admin.locator("#library")).to_be_visible()
    go_to(admin, "Bestiary")
    press(admin, "Catalogues")
    admin.get_by_label("Marsh monsters").check()
    press(admin, "Save")
    expect(admin.locator("#messages")).to_contain_text("Saved.")
    go_to(admin, "Bestiary")
    expect(admin.get_by_role("listitem").filter(has_text="Marsh troll")).to_contain_text("Deadly")
    expect(admin.locator("main")).to_contain_text("תולע טחב")
