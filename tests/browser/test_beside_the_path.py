"""Back, a double click, weak Wi-Fi and a second editor, each as it once lost someone's work."""

import pytest
from playwright.sync_api import expect

from campaign.characters.services import add_condition, change_character, clear_condition
from campaign.encounters.services import change_encounter, create_encounter
from campaign.evenings.models import Note
from campaign.table.models import RollCall
from campaign.table.services import fights
from tests.browser.steps import choose, kept_on_device, press, refreshed, saved, signed_in, unfold, until
from tests.conftest import PASSWORD


@pytest.fixture
def gm(open_page, table):
    return signed_in(open_page("en"), table.gm)


@pytest.fixture
def phone(open_page, table):
    change_character(table.gm, table.kariol, {"counters": [{"name": "Wounds", "value": 5}], "notes": "Old."})
    page = signed_in(open_page("en", phone=True), table.player)
    page.goto(f"{table.kariol.get_absolute_url()}#character")
    return page


def stored(row):
    row.refresh_from_db()
    return row


def cut_writes(page):
    page.context.route("**/*", lambda it: it.abort() if it.request.method == "POST" else it.fallback())


def slow_double_click(page, button):
    """The first click is answered, and the page refreshed, before the second."""
    button.hover()
    with page.expect_response(lambda it: it.request.method == "POST"):
        page.mouse.down()
        page.mouse.up()
    refreshed(page)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    refreshed(page)


def test_back_leaves_each_foe_its_own_tier(gm, table):
    encounter = create_encounter(table.gm, name="Ambush")
    gm.goto(encounter.get_absolute_url())
    for tier in ("Epic", "Deadly", "Rabble"):
        gm.locator(".tiers").get_by_role("button", name=tier).click()
    gm.locator("[data-row] [name$=ranged]").nth(1).check()
    gm.locator("[data-remove]").first.click()
    press(gm, "Party")
    expect(gm.get_by_role("heading", name="The party", level=1)).to_be_visible()
    gm.go_back()
    gm.get_by_label("Hint to the players").fill("Bones")
    saved(gm)
    assert [(foe.tier, foe.ranged) for foe in encounter.foes.all()] == [("deadly", True), ("rabble", False)]


def test_each_tap_on_a_tier_adds_a_foe_while_the_last_is_on_its_way(gm, table):
    gm.goto(table.page("table/"))
    press(gm, "Unplanned fight")
    routine = gm.get_by_role("button", name="Routine")
    expect(routine).to_be_visible()
    cut_writes(gm)
    for _ in range(3):
        routine.click()
    gm.context.unroute("**/*")
    expect(gm.locator("[data-foe]")).to_have_count(3)


def test_news_leaves_a_search_alone_while_its_answer_is_on_its_way(gm, table):
    gm.goto(table.page("table/"))
    asked = []
    gm.route("**/table/items/*", lambda it: asked.append(it))
    search = gm.get_by_label("Give an item…")
    search.press_sequentially("rab")
    until(gm, lambda: asked and asked[-1].request.url.endswith("rab"))
    refreshed(gm)
    gm.keyboard.type("bit")
    expect(search).to_have_value("rabbit")
    gm.unroute_all(behavior="ignoreErrors")


def test_counter_taps_made_with_no_network_outlive_the_page(phone, table):
    cut_writes(phone)
    for _ in range(3):
        phone.get_by_label("One fewer").tap()
    expect(phone.locator("#waiting")).to_contain_text("to be sent as soon as possible: 3")
    context = phone.context
    phone.close()
    context.unroute("**/*")
    later = context.new_page()
    later.goto("/")
    until(later, lambda: not kept_on_device(later))
    assert stored(table.kariol).counters[0]["value"] == 2


def test_a_tap_that_went_unanswered_for_long_is_not_sent_later(gm, table):
    gm.clock.install()
    gm.goto(table.kariol.get_absolute_url())
    cut_writes(gm)
    press(gm, "Curse")
    expect(gm.locator("#waiting")).to_be_visible()
    gm.clock.fast_forward("11:00")
    expect(gm.locator("#toast")).to_contain_text("Curse: This went unanswered for too long")
    assert not kept_on_device(gm)


def test_an_edit_waits_through_an_ended_sign_in(phone, table):
    phone.get_by_role("link", name="Edit", exact=True).click()
    phone.locator("#id_name").fill("Kariol the Bold")
    phone.context.clear_cookies()
    press(phone, "Save")
    press(phone.locator("#waiting"), "Sign in")
    phone.locator("[name=username]").fill("player")
    phone.locator("[name=password]").fill(PASSWORD)
    phone.keyboard.press("Enter")
    expect(phone.locator("#sheet-name")).to_have_text("Kariol the Bold")


def test_a_draft_is_offered_on_return_and_can_be_discarded(phone):
    phone.get_by_role("link", name="Edit", exact=True).click()
    phone.locator("#id_name").fill("Kariol the Bold")
    press(phone, "My characters")
    press(phone, "Kariol")
    press(phone, "Character")
    phone.get_by_role("link", name="Edit", exact=True).click()
    expect(phone.locator("#drafts")).to_contain_text("has been put back")
    expect(phone.locator("#id_name")).to_have_value("Kariol the Bold")
    press(phone, "Discard the draft")
    expect(phone.locator("#id_name")).to_have_value("Kariol")
    assert not kept_on_device(phone)


def test_the_text_of_a_condition_that_expired_can_still_be_copied(gm, table):
    condition = add_condition(table.gm, table.kariol, name="Hex", rounds=1)
    gm.goto(f"{table.kariol.get_absolute_url()}conditions/{condition.pk}/")
    gm.locator("#id_name").fill("The witch's long hex")
    clear_condition(table.gm, condition)
    press(gm, "Save")
    expect(gm.locator("#toast")).not_to_be_empty()
    expect(gm.locator("#id_name")).to_have_value("The witch's long hex")
    press(gm, "Party")
    expect(gm.locator("#drafts")).to_contain_text("Name: The witch's long hex")


def test_duplicate_takes_what_was_just_typed(gm, table):
    gm.goto(create_encounter(table.gm, name="Ambush").get_absolute_url())
    gm.get_by_label("Hint to the players").fill("Bones")
    choose(gm, "Duplicate")
    gm.get_by_role("button", name="Duplicate").click()
    expect(gm.get_by_label("Hint to the players")).to_have_value("Bones")
    assert table.campaign.encounters.count() == 2


def test_signing_out_clears_the_device_and_every_tab(gm, table):
    gm.goto(f"{table.kariol.get_absolute_url()}edit/")
    gm.locator("#id_name").fill("A secret")
    other = gm.context.new_page()
    other.goto("/account/")
    other.on("dialog", lambda it: it.accept())
    assert kept_on_device(gm)
    press(other, "Sign out")
    expect(gm.get_by_role("heading", name="Sign in")).to_be_visible()
    assert not kept_on_device(gm)


def test_a_page_that_comes_back_from_memory_shows_nothing_until_it_is_fetched_again(gm, table):
    gm.goto(table.page("table/"))
    gm.context.clear_cookies()
    gm.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    expect(gm.locator("main")).to_be_hidden()
    gm.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(gm.get_by_role("heading", name="Sign in")).to_be_visible()


def test_a_double_click_on_a_blind_call_makes_one_and_the_next_starts_clean(gm, table):
    gm.goto(table.page("table/"))
    unfold(gm)
    gm.locator("#call-options").get_by_label("Kariol").check()
    gm.get_by_label("Blind").check()
    gm.locator("#id_situational").fill("-3")
    gm.locator("#id_name").fill("The idol's gaze")
    slow_double_click(gm, gm.get_by_role("button", name="Call the roll"))
    assert [(it.blind, it.name, it.situational) for it in RollCall.objects.all()] == [
        (True, "The idol's gaze", -3)
    ]
    gm.wait_for_timeout(400)
    press(gm, "Call the roll")
    expect(gm.locator("[data-call]")).to_have_count(2)
    call = RollCall.objects.latest("pk")
    assert (call.blind, call.name, call.situational, call.characters.count()) == (False, "", 0, 2)


def test_a_double_click_gives_one_curse_and_removes_one_row_but_counts_twice(gm, table):
    counters = [{"name": name, "value": 5} for name in ("Wounds", "Gold")]
    change_character(table.gm, table.kariol, {"counters": counters})
    gm.goto(table.kariol.get_absolute_url())
    slow_double_click(gm, gm.get_by_role("button", name="Curse"))
    assert table.kariol.conditions.count() == 1
    gm.get_by_label("One more").first.dblclick()
    expect(gm.locator(".count").first).to_have_text("7")
    gm.goto(f"{table.kariol.get_absolute_url()}edit/")
    gm.locator("[data-remove]").first.dblclick()
    expect(gm.locator("[data-row]")).to_have_count(1)


def test_reloading_makes_no_second_token(gm, table):
    gm.goto("/account/")
    gm.locator("#tokens [name=name]").fill("Bot")
    press(gm, "Make a token")
    expect(gm.locator("#new-token")).to_be_visible()
    gm.reload()
    assert table.gm.user.api_tokens.count() == 1


def test_a_new_counter_and_a_step_of_another_both_stand(phone, table):
    phone.get_by_role("link", name="Edit", exact=True).click()
    press(phone, "Add a counter")
    phone.keyboard.type("Go")
    change_character(table.gm, table.kariol, {"counters": [{"name": "Wounds", "value": 6}], "wisdom": 15})
    refreshed(phone)
    expect(phone.locator("#id_wisdom")).to_have_value("15")
    phone.keyboard.type("ld")
    press(phone, "Save")
    expect(phone.locator(".count")).to_have_text(["6", "0"])
    assert [it["name"] for it in stored(table.kariol).counters] == ["Wounds", "Gold"]


def test_two_who_add_to_the_notes_both_keep_their_words(phone, table):
    notes = phone.get_by_label("The player's notes")
    change_character(table.gm, table.kariol, {"notes": "Old.\nThe GM's line."})
    notes.focus()
    phone.keyboard.press("Control+End")
    phone.keyboard.type("\nMy line")
    until(phone, lambda: "The GM's line." in notes.input_value())
    phone.keyboard.type(" goes on.")
    saved(phone)
    assert sorted(stored(table.kariol).notes.splitlines()) == ["My line goes on.", "Old.", "The GM's line."]


def test_undo_takes_the_text_out_of_the_notes_box(phone):
    notes = phone.get_by_label("The player's notes")
    notes.fill("A mistake")
    saved(phone)
    press(phone, "Undo")
    expect(notes).to_have_value("Old.")


def test_a_foe_removed_elsewhere_leaves_the_caret_in_the_same_foe(gm, table):
    foes = [{"tier": "epic", "name": "Wyrm"}, {"tier": "rabble", "name": "Rat"}]
    encounter = create_encounter(table.gm, name="Ambush", foes=foes)
    gm.goto(encounter.get_absolute_url())
    gm.locator("[name=foes-1-name]").press("End")
    change_encounter(table.gm, encounter, {"foes": foes[1:]})
    refreshed(gm)
    gm.keyboard.type("s")
    saved(gm)
    assert [(foe.tier, foe.name) for foe in encounter.foes.all()] == [("rabble", "Rats")]


def test_adding_a_foe_leaves_the_screen_where_it_was(gm, table):
    fights.start(table.gm)
    gm.goto(table.page("table/"))
    for count, tier in enumerate(("Rabble", "Deadly"), start=1):
        gm.locator(".tiers").get_by_role("button", name=tier).click()
        expect(gm.locator("[data-foe]")).to_have_count(count)
        assert gm.evaluate("scrollY") == 0
        expect(gm.locator(".tiers").get_by_role("button", name=tier)).to_be_focused()


def test_the_imports_check_leaves_the_box_being_typed_in(gm, table):
    gm.goto(table.page("items/import/"))
    gm.fill("[name=pasted]", "Name,Bonus,Applies to\nRing,1,armour\nCloak,1,athletcs")
    press(gm, "Check")
    gm.locator("#meaning-0").fill("saves")
    with gm.expect_response(lambda it: it.request.method == "POST"):
        gm.locator("#meaning-1").press_sequentially("atta")
    expect(gm.locator("#import-result")).not_to_have_attribute("aria-busy", "true")
    gm.keyboard.type("cks")
    expect(gm.locator("#meaning-1")).to_have_value("attacks")


def test_notes_typed_with_no_network_stay_apart(gm, table):
    gm.goto(table.page("table/"))
    gm.context.set_offline(True)
    for note in ("The reeve lies", "Ask for the pups"):
        gm.locator("#quick-note [name=text]").click()
        gm.keyboard.type(f"{note}\n")
    gm.context.set_offline(False)
    until(gm, lambda: Note.objects.count() == 2)
    assert sorted(Note.objects.values_list("text", flat=True)) == ["Ask for the pups", "The reeve lies"]
    expect(gm.locator("#quick-note [name=text]")).to_have_value("")


def test_an_amount_that_is_refused_after_it_was_typed_over_is_shown(phone, table):
    phone.context.set_offline(True)
    phone.locator(".main-counter .amount").click()
    phone.keyboard.type("1o\n2\n")
    phone.context.set_offline(False)
    expect(phone.locator(".main-counter strong")).to_have_text("3")
    expect(phone.locator("[data-draft=stranded]")).to_contain_text("Wounds: 1o")


def test_the_same_words_typed_again_outlast_the_first_ones_answer(gm, table):
    gm.goto(table.page("table/"))
    gm.context.set_offline(True)
    box = gm.locator("#quick-note [name=text]")
    box.click()
    gm.keyboard.type("Rain\nRain")
    gm.context.set_offline(False)
    until(gm, lambda: gm.evaluate("!outbox.waiting().length"))
    assert Note.objects.count() == 1
    expect(box).to_have_value("Rain")
