from django import forms
from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.entry_admin import EntryAdmin
from campaign.core.fields import NamesField
from campaign.creatures.models import Creature


class CreatureAdminForm(forms.ModelForm):
    tags = NamesField(label=_("Tags"), help_text=_("With commas between them."))


@admin.register(Creature)
class CreatureAdmin(EntryAdmin):
    form = CreatureAdminForm
    fields = ["name", "name_en", "tier", "ranged", "tags", "notes", "sample", "retired"]
    list_display = ["name", "name_en", "tier", "ranged", "tag_names", "retired"]
    list_filter = ["tier", "ranged", "sample", "retired"]
    view_on_site = False

    @admin.display(description=_("Tags"))
    def tag_names(self, creature: Creature) -> str:
        return ", ".join(creature.tags)
