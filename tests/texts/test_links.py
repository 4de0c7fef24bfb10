from io import BytesIO

from campaign.adventures.services import add_scene, create_adventure
from campaign.campaign_files.exporting import export_campaign
from campaign.campaign_files.importing import import_campaign
from campaign.catalogues.services import create_entry
from campaign.characters.services import give
from campaign.creatures.models import Creature
from campaign.items.models import Item
from campaign.journal.services import delete_page
from campaign.journal.showing import show_text
from tests.conftest import api_as, pages_as
from tests.texts.kit import drawn_links, links_of, page, patch, rename


def test_a_link_leads_to_any_kind_that_its_reader_sees(table, book_items):
    add_scene(table.gm, create_adventure(table.gm), name="The pool")
    create_entry(Creature, table.gm, name="Worm", tier="epic")
    ring, hidden = (create_entry(Item, table.gm, name=it) for it in ("Ring", "Crown"))
    held = give(table.gm, table.kariol, ring)
    give(table.gm, table.kariol, hidden, identified=False)
    stashed = create_entry(Item, table.gm, name="Lamp")
    api_as(table.gm).post(table.api("stash/"), {"item": stashed.pk}, format="json")
    page(table, "מֶלֶךְ", everyone=True)
    book = next(iter(book_items.values()))
    names = ["the POOL", "Worm", "Lamp", "Ring", "Crown", "Kariol#Past", "מלך", book.name, "Nobody"]
    hub = page(table, "Hub", " ".join(f"[[{it}]]" for it in names), everyone=True)

    seen = ["The pool", "Worm", "Lamp", "Ring", "Crown", "Kariol", "מֶלֶךְ", book.name_en, None]
    assert links_of(table, table.gm, hub)[0] == seen
    assert links_of(table, table.player, hub)[0] == [
        None,
        None,
        "Lamp",
        "Ring",
        None,
        "Kariol",
        "מֶלֶךְ",
        None,
        None,
    ]
    for member in (table.gm, table.player):
        for link in drawn_links(member, hub):
            for address in link.split('"')[3:6:2]:
                assert "No such" in address or pages_as(member).get(address).status_code == 200, link
    assert 'journal/new/?name=Nobody"' in drawn_links(table.gm, hub)[-1]
    back = api_as(table.player).get(table.api(f"texts/item-{held.pk}/links/")).data["linked_from"]
    assert [it["name"] for it in back] == ["Hub"]


def test_a_link_survives_renames_a_new_namesake_a_showing_and_a_campaign_file(table):
    mill = page(table, "Mill", everyone=True)
    old = page(table, "Old", "Go to [[Mill]]", everyone=True)
    scene = add_scene(table.gm, create_adventure(table.gm), name="Road", read_aloud="See [[mill]] %% x %%")
    rename(table, mill, "Ruin")
    rename(table, mill, "Burnt ruin")
    namesake = page(table, "Mill", everyone=True)
    new = page(table, "New", "The other [[Mill]]", everyone=True)
    patch(table, table.gm, f"journal/{old.pk}/", text="Run to [[Mill]]")
    shown = show_text(table.gm, scene.read_aloud).page
    for member in (table.gm, table.player):
        assert [links_of(table, member, it)[0] for it in (old, new, shown)] == [
            ["Burnt ruin"],
            ["Mill"],
            ["Burnt ruin"],
        ]
        assert links_of(table, member, namesake)[1] == ["New"]
        assert mill.get_absolute_url() in drawn_links(member, old)[0]
    assert links_of(table, table.gm, mill)[1] == ["Old", "See mill", "Road"]
    assert links_of(table, table.player, mill)[1] == ["Old", "See mill"]

    file = BytesIO()
    export_campaign(table.campaign.pk, file)
    file.seek(0)
    copy = import_campaign(file, table.gm.user)
    assert (
        copy.pages.get(name="Burnt ruin").get_absolute_url()
        in drawn_links(table.gm, copy.pages.get(name="Old"))[0]
    )

    delete_page(table.gm, mill, even_in_use=True)
    assert links_of(table, table.gm, old)[0] == ["Mill"]


def test_a_former_name_cannot_be_guessed(table):
    bob = page(table, "The traitor")
    page(table, "Plot", "[[The traitor]] did it")
    page(table, "Town", "Quiet. %% [[The traitor]] %%", gm_notes="[[The traitor]]", everyone=True)
    write = api_as(table.player).post
    write(table.api("journal/"), {"name": "Before", "text": "[[The traitor]]"}, format="json")
    rename(table, bob, "Bob")
    patch(table, table.gm, f"journal/{bob.pk}/", everyone=True)
    write(table.api("journal/"), {"name": "After", "text": "Is it [[The traitor]]?"}, format="json")
    for guess in table.campaign.pages.filter(by_player=True):
        assert links_of(table, table.player, guess)[0] == [None]
    assert links_of(table, table.player, bob)[1] == []


def test_suggestions_put_a_names_start_first(table):
    for name in ("Old mill", "Miller [the elder]", "Well"):
        page(table, name)
    answer = api_as(table.gm).get(table.api("link-suggestions/"), {"q": "MILL"})
    assert [it["name"] for it in answer.data["results"]] == ["Miller [the elder]", "Old mill"]
    assert (
        'data-name="Miller the elder"' in pages_as(table.gm).get(table.page("link-suggestions/?q=mill")).text
    )
    assert links_of(table, table.gm, page(table, "A", "[[Miller the elder]]"))[0] == ["Miller [the elder]"]
