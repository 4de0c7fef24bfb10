"""The caller's own account and its tokens."""

from typing import Any

from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.password_validation import validate_password
from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.accounts import services
from campaign.accounts.access import account
from campaign.accounts.forms import EmailField
from campaign.accounts.models import ApiToken
from campaign.accounts.passwords import confirm_password
from campaign.api.base import RateLimitedView, ServiceViewSet, SignedIn
from campaign.api.fields import Serializer, Text
from campaign.api.routing import rows
from campaign.api.schema import summaries
from campaign.api.serializers import ModelSerializer
from campaign.core.vocabulary import Vocabulary


class MeSerializer(serializers.Serializer):
    username = serializers.CharField()


class Me(SignedIn):
    serializer_class = MeSerializer

    @extend_schema(summary="Who the caller is")
    def get(self, request: Request) -> Response:
        return Response({"username": account(request).username})


def password_field(**options: Any) -> Text:
    return Text(write_only=True, trim_whitespace=False, **options)


class AccountSerializer(Serializer):
    username = serializers.CharField(read_only=True)
    email = Text(help_text="For signing in, and for a forgotten password.")
    language = Text(help_text="`he`, `en`, or empty for the device's.")
    password = password_field(help_text="The present one. Needed to change `email`.")

    def validate_email(self, email: str) -> str:
        return str(EmailField().clean(email))

    def validate_language(self, language: str) -> str:
        return language and Vocabulary(dict(settings.LANGUAGES)).read(language)


@summaries(get="Read the caller's account", patch="Change the account's e-mail address or language")
class Account(RateLimitedView):
    serializer_class = AccountSerializer
    examples = {"patch": {"language": "he"}}

    def get(self, request: Request) -> Response:
        return Response(AccountSerializer(account(request)).data)

    def patch(self, request: Request) -> Response:
        details = self.read()
        services.check_details(request, account(request), details)
        services.change_details(account(request), details)
        return self.get(request)


class PasswordSerializer(Serializer):
    password = password_field(required=True, help_text="The present one.")
    new_password = password_field(required=True, allow_blank=False)

    def validate_new_password(self, password: str) -> str:
        validate_password(password)
        return password


class Password(RateLimitedView):
    serializer_class = PasswordSerializer
    examples = {"post": {"password": "the present password", "new_password": "moss on the north side"}}

    @extend_schema(summary="Change the password", responses={204: None})
    def post(self, request: Request) -> Response:
        """It signs out the account's other browsers. Tokens go on working."""
        body, user = self.read(), account(request)
        confirm_password(request, user, body["password"])
        services.change_password(user, body["new_password"])
        if isinstance(request.successful_authenticator, SessionAuthentication):
            update_session_auth_hash(request, user)
        return Response(status=status.HTTP_204_NO_CONTENT)


class TokenSerializer(ModelSerializer):
    class Meta:
        model = ApiToken
        fields = ["id", "name", "created_at"]


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, help_text="Shown only this once.")


@summaries(list="List the caller's tokens", retrieve="Read a token's name", destroy="Revoke a token")
class Tokens(ServiceViewSet):
    policy = SignedIn.policy
    serializer_class = TokenSerializer
    examples = {"create": {"name": "Chat bot"}}

    def rows(self) -> QuerySet[ApiToken]:
        return account(self.request).api_tokens.all()

    @extend_schema(summary="Make a token", responses={201: NewTokenSerializer})
    def create(self, request: Request, **ids: int) -> Response:
        row, token = services.make_token(account(request), self.read()["name"])
        return Response(NewTokenSerializer(vars(row) | {"token": token}).data, status.HTTP_201_CREATED)

    def remove(self, row: ApiToken) -> None:
        services.revoke_token(row)


urlpatterns = [
    path("me/", Me.as_view()),
    path("account/", Account.as_view()),
    path("account/password/", Password.as_view()),
    *rows("tokens", Tokens, without=["patch"]),
]
