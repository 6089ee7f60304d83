"""Accounts, their passwords and their API tokens."""

import hashlib
import secrets
from datetime import timedelta

from axes.utils import reset as lift_lockout
from django.contrib.auth.models import User
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import ngettext_lazy

from annotation import access
from annotation.models import ApiToken
from jobs.errors import Conflict, UserError

_UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"
_LAST_USE_PRECISION = timedelta(minutes=5)

# Django's Chinese catalogue lacks this message of its validator. Naming it here puts it into ours.
TOO_SHORT = ngettext_lazy(
    "This password is too short. It must contain at least %d character.",
    "This password is too short. It must contain at least %d characters.",
)


def new_password() -> str:
    """Return 79 random bits in a form that can be read aloud."""
    return "-".join("".join(secrets.choice(_UNMISTAKABLE) for _ in range(4)) for _ in range(4))


def digest(secret: str) -> str:
    """Hash a generated secret. It is too long to guess, so it needs no salt or slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()


def add(username: str, password: str, *, admin: bool = False, by: User | None = None) -> User:
    """Add an account. `by` is the admin who chose or will see its password, if that is not its owner."""
    _check_may_give_passwords(by)
    user = User(username=User.normalize_username(username), is_superuser=admin)
    try:
        user.clean_fields(exclude=["password"])
    except ValidationError:
        raise UserError("A username has up to 150 letters, digits and the signs @ . + - _ but no spaces.") from None
    taken = Conflict("There is already an account called %(name)s.", name=user.username)
    if User.objects.filter(username__iexact=user.username).exists():
        raise taken
    _give_password(user, password)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise taken from None
    return user


def named(username: str) -> User:
    if user := User.objects.filter(username=User.normalize_username(username)).first():
        return user
    raise UserError("There is no account called %(name)s.", name=username)


def change_password(user: User, old: str, new: str) -> None:
    if not user.check_password(old):
        raise UserError("The old password is wrong.")
    _give_password(user, new)
    user.save(update_fields=["password"])


def reset_password(user: User, password: str, *, by: User | None = None) -> None:
    """Set a password, and end every session and token that the old one may have given."""
    if by != user:
        _check_may_give_passwords(by)
    _give_password(user, password)
    with transaction.atomic():
        user.save(update_fields=["password"])
        user.api_tokens.all().delete()
        lift_lockout(username=user.username)


def set_active(user: User, active: bool, *, by: User) -> None:
    """Shut an account out or let it back in. Its work is untouched; dashboards point out what it still holds."""
    if user == by and not active:
        raise Conflict("You cannot deactivate your own account.")
    if active:  # They may know its password from before they annotated.
        _check_may_give_passwords(by)
    user.is_active = active
    user.save(update_fields=["is_active"])


def issue_token(user: User, name: str) -> tuple[ApiToken, str]:
    """Return a new token and its secret, which cannot be had again."""
    secret = f"cltc_{secrets.token_urlsafe(32)}"
    return user.api_tokens.create(name=name, digest=digest(secret)), secret


def use_token(secret: str) -> ApiToken | None:
    token = ApiToken.objects.select_related("user").filter(digest=digest(secret), user__is_active=True).first()
    now = timezone.now()
    # Noting every use would turn each read into a write.
    if token and (not token.last_used_at or now - token.last_used_at > _LAST_USE_PRECISION):
        ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def _check_may_give_passwords(admin: User | None) -> None:
    if admin and not access.may_give_passwords(admin):
        raise Conflict(
            "As an annotator you cannot add or reactivate accounts or reset passwords, since that would open your "
            "partners' labels to you. Ask an admin who does not annotate, or whoever runs `cltc user` on the server. "
            "A supervisor can invite new people."
        )


def _give_password(user: User, password: str) -> None:
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise UserError("Choose another password. %(reasons)s", reasons=" ".join(error.messages)) from None
    user.set_password(password)
