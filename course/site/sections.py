"""A Sphinx extension that numbers sections, so that each has one address in every language."""

from typing import Any


def setup(app: Any) -> None:
    """Sphinx calls this."""
    app.connect("doctree-resolved", _number)


def _number(app: Any, page: Any, name: str) -> None:
    for number, section in enumerate(page.findall(lambda node: node.tagname == "section")):
        section["ids"].append(f"part-{number}")
