"""What static/search.js looks through: the text of each section, and the glossary's terms.

Sphinx's own index knows only pages, and only words with spaces between them.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from bs4 import BeautifulSoup, Tag

GLOSSARY = "notebooks/00_glossary.html"
NOT_SEARCHED = ("search.html", "gallery.html", "_static/")
NOT_TEXT = ".headerlink, .no-print, .tag_hide-cell, .cards, form, summary, script, style"


def index(files: Mapping[str, bytes]) -> bytes:
    """Return the index of an edition, as a script, which a page opened from disk can load too."""
    pages, terms = [], []
    for name, file in files.items():
        if not name.endswith(".html") or name.startswith(NOT_SEARCHED):
            continue
        article = BeautifulSoup(file, "html.parser").select("article")[0]
        for part in article.select(NOT_TEXT):
            part.extract()
        for formula in article.select(".math"):
            formula.replace_with("…")
        if name == GLOSSARY:
            terms = [term for row in article.select("tbody tr") for term in _terms(row)]
        lesson = re.match(r"notebooks/(?!00)(\d+)", name)
        pages.append({"address": name, "lesson": lesson and lesson[1], "parts": _parts(article)})
    found = {"pages": [page for page in pages if page["parts"]], "terms": terms}
    return f"const INDEX = {json.dumps(found, ensure_ascii=False)};\n".encode()


def _parts(article: Tag) -> list[dict[str, Any]]:
    """Return the sections, and the entries of the reference, each without those inside it."""
    parts = []
    for part in reversed(article.select("section[id], dl.py:has(> dt[id])")):
        part.extract()
        heading = part.select("h1, h2, h3, h4, h5, h6, dt .descname")[0].extract()
        parts.append(
            {
                "id": part.get("id") or part.select("dt")[0]["id"],
                "heading": _text(heading),
                "bold": " | ".join(map(_text, part.select("strong"))),
                "text": _text(part),
            }
        )
    return parts[::-1]


def _terms(row: Tag) -> Iterator[dict[str, list[str]]]:
    """Read a row: the term in both languages, its other names, its meaning and its lessons."""
    cells = [re.findall(r"[^,、…\s][^,、…]*(?<! )", _text(cell)) for cell in row.select("td")]
    if len(cells) == 5:
        ours, theirs, others, _meaning, lessons = cells
        for names in zip(ours, theirs, strict=False):  # such as "eigenvector, eigenvalue"
            yield {"names": list(names), "others": others, "lessons": lessons}


def _text(part: Tag) -> str:
    return " ".join(part.get_text().split())
