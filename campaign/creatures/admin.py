from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.entry_admin import AS_IT_IS, BulkForm, CatalogueFilter, EntryAdmin, yes_no_or_leave
from campaign.catalogues.uses import places_of
from campaign.core.fields import MAX_TERMS, NamesField, WordField
from campaign.core.text import fold
from campaign.creatures.admin_forms import CreatureAdminForm
from campaign.creatures.models import Creature
from campaign.game import words


class CreatureBulkForm(BulkForm):
    tier = WordField(words.TIERS, label=_("Tier"), empty=AS_IT_IS)
    ranged = yes_no_or_leave(_("Ranged attack"))
    added_tags = NamesField(label=_("Tags to add"), help_text=_("With commas between them."))
    removed_tags = NamesField(label=_("Tags to remove"), help_text=_("With commas between them."))

    def values_for(self, entry: Creature) -> dict[str, Any]:
        values = super().values_for(entry)
        tags = {fold(tag): tag for tag in entry.tags}
        for tag in values.pop("added_tags", ()):
            tags.setdefault(fold(tag), tag)
        for tag in values.pop("removed_tags", ()):
            tags.pop(fold(tag), None)
        return values | {"tags": list(tags.values())[:MAX_TERMS]}


@admin.register(Creature)
class CreatureAdmin(EntryAdmin):
    list_display = [
        "name",
        "name_en",
        "tier",
        "ranged",
        "tag_names",
        "catalogue_name",
        "encounters",
        "on_offer",
    ]
    list_filter = [CatalogueFilter, "tier", "ranged", "sample", "retired"]
    form = CreatureAdminForm
    exclude = Creature.STATISTICS
    bulk_form = CreatureBulkForm
    counted = {"encounters": "foes__encounter"}

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django's question names only what would be deleted too."""
        using = places_of(Creature.objects.filter(pk__in=[creature.pk for creature in objs]))
        if using and "post" not in request.POST:
            message = _("In use. Encounters that have it keep it as it was: %(encounters)s.")
            self.message_user(request, message % {"encounters": len(using)}, messages.WARNING)
        return super().get_deleted_objects(objs, request)

    @admin.display(description=_("Tags"))
    def tag_names(self, creature: Creature) -> str:
        return ", ".join(creature.tags)

    @admin.display(description=_("Encounters"), ordering="encounters")
    def encounters(self, creature: Any) -> int:
        return int(creature.encounters)
