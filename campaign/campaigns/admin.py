"""The admin of accounts is registered here, since deleting one decides the fate of its campaigns."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaign.accounts.admin import AccountAdmin
from campaign.accounts.models import User
from campaign.campaigns.account_deletion import delete_accounts, plan_deletion
from campaign.core.text import isolate


@admin.register(User)
class MemberAccountAdmin(AccountAdmin):
    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        plan = plan_deletion(*objs)
        if plan.only_admin and not request.POST.get("post"):
            messages.warning(request, _("This would leave the site with no admin."))
        gone, kept, handed_over = (
            _("The campaign %(name)s is deleted, with all that it holds."),
            _("The campaign %(name)s goes on, and keeps the characters."),
            _("The campaign %(name)s goes on. %(heir)s becomes its GM, and sees its secrets."),
        )
        lines = [
            *(isolate(user) for user in objs),
            *(gone % {"name": isolate(it)} for it in plan.deleted),
            *(kept % {"name": isolate(it)} for it in plan.left),
            *(
                handed_over % {"name": isolate(it), "heir": isolate(heir)}
                for it, heir in plan.needing_a_gm.items()
            ),
        ]
        return lines, {self.opts.verbose_name_plural: len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_accounts(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        delete_accounts(*queryset)
