"""The `picture` and `pictures` of other apps' serializers. Nobody can attach what they may not see."""

from typing import Any

from django.db.models import Manager

from campaign.api import fields
from campaign.pictures import access
from campaign.pictures.models import Picture
from campaign.pictures.services import MOST_ON_A_ROW


class PictureId(fields.Related):
    def __init__(self, **options: Any) -> None:
        super().__init__(access.pictures, **{"help_text": "An id from `pictures/`."} | options)

    def get_attribute(self, instance: Any) -> Any:
        return instance["picture_id"] if isinstance(instance, dict) else instance.picture_id

    def to_representation(self, value: Any) -> Any:
        return value.pk if isinstance(value, Picture) else value


class PictureIds(fields.ListOf):
    """Reads a list of pictures or of ids, or a prefetched relation."""

    def __init__(self, **options: Any) -> None:
        super().__init__(PictureId(), MOST_ON_A_ROW, **options)

    def to_representation(self, value: Any) -> list[Any]:
        return super().to_representation(value.all() if isinstance(value, Manager) else value)
