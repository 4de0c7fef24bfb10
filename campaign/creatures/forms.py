from django.utils.translation import gettext_lazy as _

from campaign.core.editing import EditForm
from campaign.core.fields import NameField, NamesField, Segments, TextField, WordField, YesNoField
from campaign.game import words


class CreatureForm(EditForm):
    name = NameField(label=_("Name"))
    tier = WordField(
        words.TIERS,
        label=_("Tier"),
        widget=Segments,
        help_text=_("Relative to your party. An encounter can give it another."),
    )
    ranged = YesNoField(label=_("Ranged attack"))
    tags = NamesField(label=_("Tags"), help_text=_("For finding it, with commas between them: cave, undead."))
    notes = TextField(label=_("Notes"))
