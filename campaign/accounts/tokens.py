import hashlib
import secrets

from campaign.accounts.models import ApiToken, User


def _digest(token: str) -> str:
    # 256 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()


def issue_token(user: User, name: str) -> str:
    token = secrets.token_hex(32)
    ApiToken.objects.create(user=user, name=name, digest=_digest(token))
    return token


def token_row(token: str) -> ApiToken:
    return ApiToken.objects.get(digest=_digest(token))


def token_owner(token: str) -> User | None:
    return User.objects.filter(api_tokens__digest=_digest(token), is_active=True).first()
