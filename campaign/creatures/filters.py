from django.utils.translation import gettext as _

from campaign.catalogues.filters import ListFilters, commonest, grouped, shown_in
from campaign.game import words


class CreatureListFilters(ListFilters):
    def narrow(self) -> None:
        if tier := self.pick("tier", _("Any tier"), words.TIERS.choices):
            self.rows = self.rows.filter(tier=tier)
        tagged = self.all.order_by().values_list("tags", "translations").distinct()
        spellings = grouped(sorted({(shown_in(english, it), it) for tags, english in tagged for it in tags}))
        if tag := self.pick("tag", _("Any tag"), commonest(dict.fromkeys(spellings, 1))):
            self.rows = self.rows.filter(tags__overlap=list(spellings[tag]))
