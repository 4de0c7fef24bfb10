from django.utils.translation import gettext_lazy as _

from campaign.core.quotas import Quota

CAMPAIGNS = Quota(200, _("An account can be in at most %(limit)s campaigns."))
MEMBERS = Quota(500, _("A campaign can have at most %(limit)s members."))
INVITES = Quota(500, _("A campaign can have at most %(limit)s invitations. Revoke the old ones."))
