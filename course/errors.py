"""What the command tells its user when it cannot go on."""

from collections.abc import Iterable
from difflib import get_close_matches


class CourseError(Exception):
    """A problem that the user can mend, reported without a traceback."""


def unknown(kind: str, name: str, known: Iterable[str]) -> CourseError:
    """Return the error for a `name` that is not `known`, with the nearest one that is."""
    known = list(known)
    containing = [other for other in known if name.lower() in other.lower()]
    nearest = get_close_matches(name, containing or known, n=1, cutoff=0)
    advice = f" The nearest is {nearest[0]!r}." if nearest else ""
    return CourseError(f"There is no {kind} {name!r}.{advice}")
