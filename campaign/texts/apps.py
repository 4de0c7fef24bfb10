from django.apps import AppConfig
from django.db.models.signals import post_delete, post_migrate, post_save, pre_save


class Config(AppConfig):
    name = "campaign.texts"

    def ready(self) -> None:
        # These import models, which are not loaded until now.
        from campaign.texts import following, kinds  # noqa: PLC0415

        for model in kinds.by_model():
            pre_save.connect(following.before_save, model)
            post_save.connect(following.after_save, model)
            post_delete.connect(following.after_delete, model)
        post_migrate.connect(following.after_migrate, self)
