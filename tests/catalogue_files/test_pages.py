"""The import page, in a campaign and in the admin panel, and the API's routes."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.catalogues.models import Catalogue
from campaign.catalogues.services import create_entry
from campaign.creatures.models import Creature
from tests.catalogue_files.kit import FIVE_CREATURES, example, gist, xlsx
from tests.conftest import api_as, pages_as
from tests.pages import form_values, problems, read, text

ADMIN = "/admin/creatures/creature/"
OTHER_GAME = "Monster\tCR\tHP\nOgre\t5\t59\nImp\t1/2\t10\n"


def upload(content=None):
    return {"file": SimpleUploadedFile("any name", content or example("creatures.csv"))}


def agreed(response):
    return {"apply": read(response).one("button", name="apply").attrs["value"]}


def stored(**where):
    return list(Creature.objects.filter(**where).order_by("id").values_list("name", "tier", "ranged"))


def test_a_gm_sees_the_plan_and_then_imports(table):
    gm, url = pages_as(table.gm), table.page("creatures/import/")
    create_entry(Creature, table.gm, name="Cave rat", tier="epic", tags=["cave"])
    plan = gm.post(url, upload())
    assert read(plan).one(data_counts=True).text == "New: 4 Changed: 1 Unchanged: 0"
    assert "Tier: now Rabble (was Epic)" in text(plan)
    assert len(stored()) == 1
    assert read(gm.post(url, upload() | agreed(plan))).all(data_outcome="imported")
    assert stored(campaign=table.campaign) == FIVE_CREATURES


def test_only_the_plan_that_was_shown_is_applied(table):
    gm, url = pages_as(table.gm), table.page("creatures/import/")
    plan = gm.post(url, upload())
    create_entry(Creature, table.gm, name="Cave rat", tier="epic")
    assert "has changed since the check" in problems(gm.post(url, upload() | agreed(plan)))
    assert stored() == [("Cave rat", "epic", False)]


def test_another_games_list_is_mapped_by_hand(table):
    gm, url = pages_as(table.gm), table.page("creatures/import/")

    def answer(page, typed):
        values = form_values(page, "pasted")
        return gm.post(url, {name: it for name, it in values.items() if name != "file"} | typed)

    page = gm.post(url, {"pasted": OTHER_GAME})
    assert "The column “Tier” is missing" in problems(page)
    page = answer(page, {"column-1": "tier"})
    assert form_values(page, "pasted") | {"meaning-0": "", "value-1": "1/2"} == form_values(page, "pasted")
    page = answer(page, {"meaning-0": "deadly", "meaning-1": "rabble"})
    answer(page, agreed(page))
    assert stored() == [("Ogre", "deadly", False), ("Imp", "rabble", False)]


def test_a_sheet_is_chosen_on_the_page(table):
    gm, url = pages_as(table.gm), table.page("creatures/import/")
    book = xlsx(Cave=[["Name", "Tier"], ["Rat", 3]], Sky=[["Tier", "Name"], [80, "Roc"]])
    assert "More than one sheet" in problems(gm.post(url, upload(book)))
    # The columns were chosen for the sheet that was shown before.
    earlier = {"mapped_sheet": "Cave", "column-0": "name", "column-1": "tier"}
    assert "Roc Tier: Epic" in text(gm.post(url, upload(book) | earlier | {"sheet": "Sky"}))


def test_the_pages_script_gets_the_result_alone(table):
    gm, url = pages_as(table.gm, accept_language="he"), table.page("creatures/import/")
    response = gm.post(url, upload() | agreed(gm.post(url, upload())), headers={"Accept": "application/json"})
    assert "הייבוא הושלם" in response.json()["html"]
    assert "<form" not in response.json()["html"]


def test_only_saving_takes_the_campaigns_turn(table):
    def locks(sent):
        with CaptureQueriesContext(connection) as queries:
            answer = pages_as(table.gm).post(table.page("creatures/import/"), sent)
        return answer, any("FOR NO KEY UPDATE" in query["sql"] for query in queries)

    plan, locked = locks(upload())
    assert not locked
    assert locks(upload() | agreed(plan))[1]


def test_a_files_markup_stays_text(table):
    pasted = "Name,Tier,Ranged,<x-a>\n<x-b>,3,{},<x-c>"
    for ranged in ("yes", "<x-d>"):
        page = pages_as(table.gm).post(table.page("creatures/import/"), {"pasted": pasted.format(ranged)})
        assert b"&lt;x-" in page.content
        assert b"<x-" not in page.content


@pytest.mark.parametrize(("megabytes", "answer"), [(9, "New: 1"), (11, "larger than 10 MB")])
def test_an_upload_may_be_as_large_as_the_limit(table, megabytes, answer):
    content = b"Name,Tier,Extra\n" + (b"Rat,3," + b"x" * 2**16 + b"\n") * 16 * megabytes
    assert answer in text(pages_as(table.gm).post(table.page("creatures/import/"), upload(content)))
    response = api_as(table.gm).post(table.api("creatures/import/"), upload(content), format="multipart")
    assert response.status_code == (200 if megabytes < 10 else 400)


def test_an_editor_imports_into_a_catalogue_and_exports_it(editor):
    sea = {"catalogue": Catalogue.objects.create(name="Sea").pk}
    for content in (None, b"Name,Tier\nCave rat,epic"):
        plan = editor.post(f"{ADMIN}import/", upload(content) | sea)
        editor.post(f"{ADMIN}import/", upload(content) | sea | agreed(plan))
    history = text(editor.get(f"{ADMIN}{Creature.objects.get(name='Cave rat').pk}/history/"))
    assert "editor Added." in history
    assert "editor Changed Tier." in history
    exported = editor.get(f"{ADMIN}export/", sea | {"as": "json"})
    assert exported["Content-Disposition"] == 'attachment; filename="Sea - Creatures.json"'
    assert gist(json.loads(exported.getvalue())["entries"])[1:] == FIVE_CREATURES[1:]


@pytest.mark.parametrize("page", ["import/", "export/"])
def test_the_admins_files_need_the_right_to_edit_catalogues(table, page):
    assert pages_as(table.gm).get(ADMIN + page).status_code == 302
    table.gm.user.is_staff = True
    table.gm.user.save()
    assert pages_as(table.gm).get(ADMIN + page).status_code == 403


def test_the_api_imports_text_and_files_and_exports(table):
    gm, url = api_as(table.gm), table.api("creatures/import/")
    mapping = {"columns": {"CR": "tier"}, "values": {"tier": {"5": "deadly", "1/2": "rabble"}}}
    assert gm.post(url, {"text": OTHER_GAME, "dry_run": True} | mapping).json() == {
        "saved": False,
        "new": ["Ogre", "Imp"],
        "changed": [],
        "unchanged": 0,
        "notes": ["Columns that are kept as free fields, which only GMs see: HP."],
        "warnings": [],
    }
    assert not stored()
    sent = upload(OTHER_GAME.encode()) | {key: json.dumps(it) for key, it in mapping.items()}
    assert gm.post(url, sent, format="multipart").json()["saved"]
    exported = json.loads(gm.get(table.api("creatures/export/")).getvalue())
    assert gist(exported["entries"]) == stored() == [("Ogre", "deadly", False), ("Imp", "rabble", False)]
    template = gm.get(table.api("creatures/export/?as=csv&template=yes"), headers={"Accept": "text/csv"})
    assert template.getvalue().decode("utf-8-sig") == '"Name","Tier","Ranged attack","Tags","Notes"\r\n'


def test_the_api_gives_each_problem_its_place(table):
    sent = upload(example("creatures-bad-tier.csv"))
    response = api_as(table.gm).post(table.api("creatures/import/"), sent, format="multipart")
    [problem] = response.json()["problems"]
    assert (response.status_code, problem["row"], problem["column"], problem["value"]) == (
        400,
        3,
        "Tier",
        "קטלנ",
    )


@pytest.mark.parametrize(
    ("body", "key"),
    [({}, "text"), ({"text": "", "columns": {"A": "teir"}}, "columns"), ({"values": {"name": {}}}, "values")],
)
def test_the_api_names_a_wrong_key(table, body, key):
    response = api_as(table.gm).post(table.api("creatures/import/"), body)
    assert (response.status_code, list(response.json())) == (400, [key])


def test_a_request_to_clear_the_file_is_one_with_no_file(table):
    answer = pages_as(table.gm).post(table.page("creatures/import/"), {"file-clear": "on"})
    assert "Either choose a file or paste rows" in text(answer)
