from collections.abc import Collection
from typing import Any

from django.urls import URLPattern, URLResolver, include, path

from campaign.api.base import ServiceViewSet


def in_campaign(*routes: URLPattern | URLResolver) -> URLResolver:
    return path("campaigns/<int:campaign_id>/", include(list(routes)))


def rows(
    prefix: str, view: type[ServiceViewSet], *, key: str = "id", without: Collection[str] = ()
) -> list[URLPattern]:
    def actions(**by_method: str) -> Any:
        return {method: action for method, action in by_method.items() if method not in without}

    return [
        path(f"{prefix}/", view.as_view(actions(get="list", post="create"))),
        path(
            f"{prefix}/<int:{key}>/",
            view.as_view(actions(get="retrieve", patch="partial_update", delete="destroy")),
        ),
    ]
