import copy
import io
import json
import re

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaign.campaign_files import shapes
from campaign.campaign_files.importing import import_campaign
from campaign.campaigns import history
from campaign.campaigns.content import sections
from campaign.campaigns.models import Campaign, Member
from campaign.catalogues.services import change_entry
from campaign.core.shapes import plain_fields
from campaign.items.models import Item, ItemEffect
from campaign.pictures.models import Picture
from tests.campaign_files.played import exported, opens_everywhere, played, timeless
from tests.conftest import api_as, new_user, pages_as
from tests.guards.visits import snapshot
from tests.guards.world import plant

# Each model or column that a campaign's file leaves out, with the reason.
LEFT_OUT = {
    "idempotency.Receipt": "it answers the repeat of a request to this site",
    "accounts.User": "an account belongs to its site",
    "accounts.ApiToken": "a secret",
    "accounts.Tally": "the site's rate limits",
    "campaigns.Member": "the GM invites the players again",
    "campaigns.Invite": "a secret",
    "catalogues.Catalogue": "the site's; the entries in use are exported",
    "pictures.Rendition": "the full one is its picture's `content`, and the others are drawn again",
    "pictures.Picture.uploader": "whoever imports it",
    **{f"pictures.Picture.{it}": "worked out again" for it in sections()[Picture].left_out},
    "items.Item.catalogue": "as Catalogue",
    "creatures.Creature.catalogue": "as Catalogue",
    "creatures.Creature.offered_checks": "a site creature's; the campaign's copies of them are exported",
    "characters.Character.player": "the GM assigns the characters again",
    "campaigns.Change.member": "its username is exported",
    "campaigns.Change.user": "as Change.member",
    "journal.Page.author": "as User; the GM gives the page to its player again",
    "journal.Showing.put_away_by": "as Member",
    "texts.Wording": "the index, which is worked out again",
    "texts.Version.author": "as User",
    "texts.Version.reader": "as User",
    "texts.Version.typed_since": "only for the next autosave",
    "table.Throw.member": "as Member; the character's name is exported",
    "table.Fight.last_combatant": "keeps a late tap on this site from a new row",
    "table.RollCall.key": "tells a repeated tap, and names a member",
    "items.Item.search_text": "worked out again",
    "creatures.Creature.search_text": "worked out again",
    "adventures.Scene.search_text": "worked out again",
}
SECTIONS = list(sections().values())
EXPORTED = {
    it.model._meta.label: set(shapes.fields(it)) for it in (*SECTIONS, shapes.CAMPAIGN, shapes.HISTORY)
} | {
    "campaigns.Edit": {"change", "model", "row_id", "subject", "before", "after"},
    "items.ItemEffect": {"item", *(field.name for field in plain_fields(ItemEffect))},
}


@pytest.fixture
def gm(book_items):
    return played(book_items)


@pytest.fixture(scope="module")
def document(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        content = exported(played({item.name_en: item for item in Item.objects.filter(campaign=None)}))
        transaction.set_rollback(True)
    return json.loads(content)


@pytest.fixture
def newcomer(db):
    return new_user("newcomer")


def arrive(content, owner):
    return Member.objects.get(campaign=import_campaign(io.BytesIO(content), owner))


def refusal(content, owner):
    before = snapshot()
    with pytest.raises(ValidationError) as caught:
        import_campaign(io.BytesIO(content), owner)
    assert snapshot() == before
    return caught.value.messages[0]


def test_every_model_and_column_is_exported_or_deliberately_left_out():
    ours = [model for model in apps.get_models() if model.__module__.startswith("campaign.")]
    assert {model._meta.label for model in ours} - LEFT_OUT.keys() == EXPORTED.keys()
    for model in (model for model in ours if model._meta.label in EXPORTED):
        label, fields = model._meta.label, (*model._meta.concrete_fields, *model._meta.many_to_many)
        missing = {field.name for field in fields} - EXPORTED[label] - {"id", "campaign"}
        assert {f"{label}.{name}" for name in missing} <= LEFT_OUT.keys()


def test_export_import_and_export_give_the_same_file(gm, newcomer):
    first = exported(gm)
    assert all(json.loads(first)[name] for name in (*(it.name for it in SECTIONS), "history"))
    assert timeless(exported(arrive(first, newcomer))) == timeless(first)


def test_the_books_items_are_not_doubled_and_a_site_that_lacks_them_gets_them(gm, newcomer, book_items):
    first, site_names = exported(gm), [item.name for item in book_items.values()]
    assert not arrive(first, newcomer).campaign.items.filter(name__in=site_names)

    Item.objects.filter(campaign=None).update(description="This site has changed it")
    second = arrive(first, newcomer)
    assert timeless(exported(second)) == timeless(first)
    # One is on a sheet, and the other only in the history.
    item, _other = second.campaign.items.filter(name__in=site_names)
    change_entry(second, item, {"name": "Renamed"})
    assert item.shown_name == "Renamed"


def test_the_imported_campaign_shows_the_same_ratings_bands_log_and_history(gm, newcomer):
    def seen(member):
        def listed(path, *keys):
            rows = api_as(member).get(f"/api/v1/campaigns/{member.campaign_id}/{path}/").json()["results"]
            return [[row[key] for key in keys] for row in rows]

        return [
            listed("encounters", "name", "planned", "now", "warnings"),
            listed("rolls", "character_name", "created_at", "total", "rating", "chance", "success", "lines"),
            listed("fights", "name", "started_at", "outcome", "now"),
            listed("changes", "at", "lines", "undone"),
            listed("characters", "name", "attributes", "armour", "gm_notes"),
        ]

    new_gm = arrive(exported(gm), newcomer)
    assert seen(new_gm) == seen(gm)
    assert not new_gm.campaign.characters.exclude(player=None)
    opens_everywhere(new_gm)
    found = api_as(new_gm).get(f"/api/v1/campaigns/{new_gm.campaign_id}/search/?q=read+aloud").json()
    assert "(ours scene)" in json.dumps(found)


def test_imported_history_can_be_undone_and_never_touches_the_original(gm, newcomer):
    original = exported(gm)
    new_gm = arrive(original, newcomer)

    def undo_all(member):
        outcomes = []
        for change in list(history.entries(member)):
            try:
                history.undo(member, change)
                outcomes.append("undone")
            except ValidationError:
                outcomes.append("refused")
        return outcomes

    ours = undo_all(new_gm)
    assert timeless(exported(gm)) == timeless(original)
    theirs = undo_all(gm)
    # All but giving a sheet back to a player, who did not come along.
    assert ours.count("undone") == theirs.count("undone") - 1 > 10
    assert not new_gm.campaign.characters.exclude(player=None)


def test_the_file_holds_no_password_token_code_or_address(gm):
    text = exported(gm).decode()
    assert "@" not in text
    assert '"username": "dana"' in text
    for secret in (gm.user.email, gm.user.password, gm.campaign.invites.get().code, "(ours token)"):
        assert secret not in text


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=4, sort_keys=True).encode(),
    ],
    ids=["Notepad", "PowerShell", "a formatter"],
)
def test_a_file_that_was_saved_again_reads_like_the_first(gm, newcomer, saved):
    first = exported(gm)
    assert timeless(exported(arrive(saved(first.decode()), newcomer))) == timeless(first)


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (["version"], 2, "newer version of Melestra: it has format 2"),
        (["version"], "1", "version is missing or wrong"),
        (["format"], "melestra-sheet", "not an exported campaign"),
        (["campaign"], ..., "campaign is missing"),
        (["rolls"], {}, "rolls is missing or wrong"),
        (["spells"], [], "has “spells”, which this site does not know"),
        (["characters", 0, "mana"], 3, "has “mana”, which this site does not know"),
        (["characters", 0, "id"], ..., "characters[0].id is"),
        (["characters", 1, "wisdom"], 100, "characters[1].wisdom is missing or wrong"),
        (["characters", 1, "name"], ..., "characters[1].name is missing or wrong"),
        (["characters", 1, "id"], 1, "characters[1].id is"),
        (["characters", 0, "notes"], "a\0b", "characters is missing or wrong"),
        (["possessions", 0, "item"], 999, "possessions[0].item is"),
        (["roll_calls", 0, "characters"], [1, 1], "roll_calls[0].characters is"),
        (["roll_calls", 0, "attributes"], [], "roll_calls (table_rollcall_attributes) is"),
        (["fights", 1, "foes", 0, "down"], 999, "fights[1].foes is"),
        (["fights", 1, "plan", "party_terrain_percent"], 5, "fights[1].plan is"),
        (["history", 0, "edits", 0, "after", "equipped"], "yes", "history[0].edits[0].after.equipped is"),
        (["history", 0, "edits", 0, "after", "campaign"], 1, "has “campaign”, which"),
        (["history", 0, "edits", 0, "after", "item"], ..., "history[0].edits[0].after.item is"),
        (["history", 0, "edits", 0, "character"], None, "history[0].edits[0] is"),
        (["stage"], [{"id": id, "scene": None, "shown_text": ""} for id in (1, 2)], "the limit is 1"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_whole_with_the_reason(document, newcomer, path, value, reason):
    assert reason in refusal(altered(document, path, value), newcomer)


def test_a_file_that_is_cut_short_or_is_something_else_says_so(gm, newcomer):
    content = exported(gm)
    assert "cut short" in refusal(content[: len(content) // 2], newcomer)
    assert "at line 2" in refusal(content.replace(b'"campaign": {', b'"campaign": ?'), newcomer)
    assert "not in UTF-8" in refusal(content.decode().encode("cp1255", "replace"), newcomer)
    for other in (b"", b"[]", b"name,tier\n", b"PK\x03\x04\xff", b"[" * 100_000):
        assert "not an exported campaign" in refusal(other, newcomer)


def altered(document, path, value):
    holder = document = copy.deepcopy(document)
    for step in path[:-1]:
        holder = holder[step]
    if value is ...:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return json.dumps(document).encode()


def paths(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [it for key, child in inside for it in ((*path, key), *paths(child, (*path, key)))]


ODD = [
    ...,
    None,
    True,
    0,
    1,
    2,
    -1,
    2**70,
    1.5,
    "",
    " ",
    "\0",
    "\ud800",
    "save",
    [],
    [1],
    {},
    "0001-01-01T00:00:00+23:00",
]


@pytest.mark.slow
def test_a_file_with_any_one_value_changed_is_refused_or_opens_everywhere(gm, newcomer, thorough):
    document, examples = json.loads(exported(gm)), 100 if thorough else 20

    @settings(max_examples=examples, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(paths(document)), st.sampled_from(ODD))
    def check(path, value):
        with transaction.atomic():
            try:
                member = arrive(altered(document, path, value), newcomer)
            except ValidationError:
                assert not newcomer.memberships.exists()
            else:
                opens_everywhere(member)
            transaction.set_rollback(True)

    check()


def test_the_commands_move_a_campaign(gm, newcomer, tmp_path):
    file, printed = tmp_path / "cave.json", io.StringIO()
    call_command("export_campaign", gm.campaign_id, str(file))
    call_command("import_campaign", str(file), owner="newcomer", stdout=printed)
    assert newcomer.memberships.get().campaign_id == int(printed.getvalue())
    assert list(tmp_path.iterdir()) == [file]
    for arguments, reason in (
        (["export_campaign", 10**30, str(file)], "no campaign with the id"),
        (["export_campaign", gm.campaign_id, str(tmp_path / "no" / "such")], "Cannot write"),
        (["export_campaign", gm.campaign_id, str(tmp_path)], "Cannot write"),
        (["import_campaign", str(file), "--owner=nobody"], "no account named"),
        (["import_campaign", str(tmp_path / "none"), "--owner=newcomer"], "Cannot read"),
        (["import_campaign", __file__, "--owner=newcomer"], "not an exported campaign"),
    ):
        with pytest.raises(CommandError, match=reason):
            call_command(*arguments)


@pytest.mark.parametrize(("prefix", "made", "refused"), [("", 302, 200), ("/api/v1", 201, 400)])
def test_the_pages_and_the_api_move_a_campaign(gm, prefix, made, refused):
    client = pages_as(gm)
    Campaign.objects.update(name='מערה "1"\r\n')
    answer = client.get(f"{prefix}/campaigns/{gm.campaign_id}/export/")
    assert re.fullmatch(r"מערה 1 - \d{4}-\d\d-\d\d\.json", answer.filename)
    content = answer.getvalue()

    def send(content, language="en"):
        file = SimpleUploadedFile("cave.json", content)
        return client.post(f"{prefix}/import/", {"file": file}, headers={"Accept-Language": language})

    assert send(content).status_code == made
    cut = send(content[:500], "he")
    assert (cut.status_code, "הקובץ פגום" in cut.text) == (refused, True)
    assert gm.user.memberships.count() == 2


@pytest.mark.parametrize("prefix", ["", "/api/v1"])
def test_a_player_exports_their_own_sheet_as_they_know_it(db, prefix):
    world = plant()

    def sheet_for(who):
        path = f"{prefix}/campaigns/{world.ids['campaigns']}/characters/{world.ids['characters']}/export/"
        return pages_as(world.members[who]).get(path)

    known, true = (sheet_for(who).getvalue().decode() for who in ("player", "GM"))
    assert not [text for text in world.hidden_from("player") if text in known]
    assert [item["name"] for item in json.loads(known)["sheet"]["inventory"]] == [
        "(ours ring looks)",
        "(ours amulet)",
        "(ours torches)",
    ]
    assert "(ours hex)" in true
    assert sheet_for("other player").status_code == 404
