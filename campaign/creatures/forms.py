from campaign.core.editing import EditForm
from campaign.core.forms import ModelForm
from campaign.creatures.models import Creature


class CreatureForm(EditForm, ModelForm):
    class Meta:
        model = Creature
        exclude = [*Creature.SITE_ONLY, *Creature.STATISTICS]
