"""The site's pieces of HTML, and the links of its Markdown."""

import re
from base64 import b64encode
from collections.abc import Collection, Mapping
from mimetypes import guess_type
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jinja2 import Environment, PackageLoader

from helpers import language

# Code and formulas come first, so that what looks like a link inside them is passed over.
LINK = re.compile(
    r"(?P<fence>`+|\$\$?)(?s:.+?)(?P=fence)|(?P<image>!?)\[(?P<text>[^][]*)\]\((?P<target>[^)\s]+)\)"
)
_pieces = Environment(loader=PackageLoader("course.site"), autoescape=True)


def html(macro: str, *arguments: Any) -> str:
    """Call a macro of templates/pieces.html. The result is one line, or Markdown would split it."""
    module = _pieces.get_template("pieces.html").module
    return re.sub(r"\s*\n\s*", " ", getattr(module, macro)(*arguments)).strip()


def blocks(*texts: str) -> str:
    """Join the blocks of a Markdown page, leaving out the empty ones."""
    return "\n\n".join(filter(None, texts)) + "\n"


def language_option() -> str:
    """Return what a command needs in order to use the language now in use."""
    return "" if language.current == "en" else f" --lang {language.current}"


def relinked(
    markdown: str, folder: Path, pages: Collection[Path], attachments: Mapping | None = None
) -> str:
    """Embed the pictures of `markdown`, and turn links to files that are no `pages` into text."""

    def mended(link: re.Match) -> str:
        target = unquote(link["target"] or "").partition("#")[0]
        file = (folder / target).resolve()
        if link["image"] and (attached := (attachments or {}).get(target.partition(":")[2])):
            kind, content = next(iter(attached.items()))
        elif not target or ":" in target or file in pages:
            return link[0]
        elif link["image"] and file.is_file():
            kind, content = guess_type(file)[0], b64encode(file.read_bytes()).decode()
        else:
            if not file.exists():
                print(f"{link[0]} leads to no file in {folder}, and is shown as text.")
            return link["text"]
        return f"![{link['text']}](data:{kind};base64,{''.join(content.split())})"

    return LINK.sub(mended, markdown)
