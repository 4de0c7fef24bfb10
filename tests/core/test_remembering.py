from django.template import engines
from django.test.utils import override_script_prefix
from django.utils import translation


def strikes(**context):
    source = '{% remember "table/party.html#strikes" menu=menu strike="/strike/" id=7 %}'
    return engines.all()[0].from_string(source).render(context)


def test_remembered_markup_follows_its_values_the_language_and_the_address():
    assert '"/campaigns/7/characters/1/conditions/new/"' in strikes(menu=1)
    assert '"/campaigns/7/characters/2/conditions/new/"' in strikes(menu=2)
    with override_script_prefix("/as/3/"):
        assert '"/as/3/campaigns/7/characters/1/conditions/new/"' in strikes(menu=1)
    with translation.override("he"):
        assert "Exhaustion" not in strikes(menu=1)
    assert "Exhaustion" in strikes(menu=1)
