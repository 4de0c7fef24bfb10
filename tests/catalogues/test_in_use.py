from campaign.catalogues.services import create_entry
from campaign.characters.gear import give
from campaign.items.models import Item
from tests.conftest import pages_as
from tests.pages import read


def test_an_item_in_the_stash_is_said_to_be_there(table):
    ring = create_entry(Item, table.gm, name="Ring")
    give(table.gm, None, ring)
    notice = read(pages_as(table.gm).get(table.page(f"items/{ring.pk}/edit/"))).one(data_in_use=True)
    assert notice.one("a").text == "The party's stash"
