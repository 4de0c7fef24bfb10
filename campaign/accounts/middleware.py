from django.http import HttpRequest
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin


class LanguageMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        # The health check must answer with no database, whatever cookie comes with it.
        if request.path_info != "/healthz" and (language := getattr(request.user, "language", "")):
            translation.activate(language)
