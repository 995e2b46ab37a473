"""A Sphinx extension that fits the docstrings, written for Shift-Tab, to the reference page."""

import re
from typing import Any

BAR = re.compile(r"(`[^`]*`|^\s*(?:>>>|\.\.\.) .*)|\|")  # outside code


def setup(app: Any) -> None:
    """Sphinx calls this."""
    app.connect("autodoc-process-docstring", _keep_bars)
    app.connect("autodoc-skip-member", _is_borrowed)


def _keep_bars(app: Any, kind: str, name: str, member: Any, options: Any, lines: list[str]) -> None:
    """Keep a length such as |w| from being read as a reStructuredText substitution."""
    lines[:] = [BAR.sub(lambda match: match[1] or r"\|", line) for line in lines]


def _is_borrowed(app: Any, kind: str, name: str, member: Any, skip: bool, options: Any) -> bool:
    """Leave out the methods that come from scikit-learn, which documents them itself."""
    return skip or not (getattr(member, "__module__", None) or "helpers").startswith("helpers")
