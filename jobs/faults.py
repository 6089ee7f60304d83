"""Tell the faults that an operator can mend from the bugs."""

import errno

from django.db import DatabaseError, InterfaceError, OperationalError

from jobs.errors import Message, UserError


def disk_is_full(error: BaseException) -> bool:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return True
    cause = error.__cause__ if isinstance(error, DatabaseError) else error
    return getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL" or getattr(cause, "pgcode", "") == "53100"


def database_is_away(error: BaseException) -> bool:
    """Return whether trying again later may work: a lost connection, a restart or a lock held too long."""
    if type(error) is DatabaseError and getattr(error.__cause__, "pgcode", "") is None:
        return True  # How psycopg2 reports a server that vanishes in the middle of a reply.
    if not isinstance(error, OperationalError | InterfaceError) or disk_is_full(error):
        return False
    return getattr(error.__cause__, "sqlite_errorname", "SQLITE_BUSY").startswith("SQLITE_BUSY")


def explain(error: BaseException) -> Message | None:
    """Return what to tell the user, or None for a bug."""
    if isinstance(error, UserError):
        return error.message
    if disk_is_full(error):
        return UserError("The disk is full. Free some space and try again.").message
    if database_is_away(error):
        return UserError("The database cannot be reached just now. Try again in a moment.").message
    return None
