from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from campaign.accounts.models import User
from campaign.accounts.tokens import token_owner


class TokenAuthentication(authentication.TokenAuthentication):
    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        if user := token_owner(key):
            return user, None
        raise AuthenticationFailed
