from django.template import engines
from django.test.utils import override_script_prefix
from django.utils import translation


class HeldRoll:
    id, held, known_rating, name, character_name = 1, True, None, "Dodge", "Noa"


def entry(campaign_id):
    source = '{% remember "table/entry.html" roll=roll gm=True id=id %}'
    return engines.all()[0].from_string(source).render({"roll": ROLL, "id": campaign_id})


ROLL = HeldRoll()


def test_remembered_markup_follows_its_values_the_language_and_the_address():
    assert '"/campaigns/7/table/rolls/1/verdict/"' in entry(7)
    assert '"/campaigns/8/table/rolls/1/verdict/"' in entry(8)
    with override_script_prefix("/as/3/"):
        assert '"/as/3/campaigns/7/table/rolls/1/verdict/"' in entry(7)
    with translation.override("he"):
        assert "Give the verdict" not in entry(7)
    assert "Give the verdict" in entry(7)
