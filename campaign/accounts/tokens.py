import hashlib

from campaign.accounts.models import User


def digest(token: str) -> str:
    # 256 random bits cannot be guessed, so a slow hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()


def token_owner(token: str) -> User | None:
    return User.objects.filter(api_tokens__digest=digest(token), is_active=True).first()
