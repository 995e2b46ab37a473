"""`course translate`: keep the gettext catalogs in step with the English, and find their faults."""

import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO

from babel.messages import Catalog, Message, pofile
from babel.messages.extract import extract_from_dir

from helpers.course.files import write_whole
from helpers.course.lessons import lessons_in
from helpers.course.phrases import phrases
from helpers.datasets import translated_columns
from helpers.language import COLUMN, catalog_path
from helpers.locations import NOTEBOOKS, PACKAGE

# What a translation must keep, in any order.
KEPT = {
    "formula": re.compile(r"\$\$.+?\$\$|\$[^$]+\$", re.DOTALL),
    "code": re.compile(r"```.+?```|`[^`]+`", re.DOTALL),
    "link": re.compile(r"(?<=\]\()[^)\s]+(?=\))"),
    "field": re.compile(r"(?<!\{)\{[\w.\[\]]*(?:[:!][^{}]*)?\}"),
    "heading": re.compile(r"^#+(?= )", re.MULTILINE),
}
WORDS_IN_FORMULA = re.compile(r"\\text\{[^{}]*\}")


def templates() -> dict[str, Catalog]:
    """Return all the English phrases, in the catalogs "helpers" and "lessons"."""
    package, lessons = Catalog(), Catalog()
    keywords = {"_": None, "N_": None}
    for file, _line, phrase, _comments, _context in extract_from_dir(PACKAGE, keywords=keywords):
        package.add(phrase, locations=[(f"helpers/{file}", 0)])
    for column in translated_columns():
        package.add(column, context=COLUMN)
    for lesson in lessons_in(NOTEBOOKS):
        for phrase in phrases(lesson.notebook):
            if not package.get(phrase, COLUMN):
                lessons.add(phrase, context=lesson.name)
    return {"helpers": package, "lessons": lessons}


def read_catalog(language: str, domain: str) -> Catalog:
    """Return a stored catalog."""
    with catalog_path(language, domain).open("rb") as file:
        return pofile.read_po(file)


def write_catalog(catalog: Catalog, language: str, domain: str) -> None:
    """Store a catalog, without the line numbers that every edit would shift."""
    for message in catalog:
        message.flags -= {"python-format", "python-brace-format"}  # Babel's guesses; TeX fools it
    content = BytesIO()
    pofile.write_po(content, catalog, width=100, include_lineno=False, include_previous=True)
    write_whole(catalog_path(language, domain), content.getvalue())


def update(language: str) -> None:
    """Add new phrases to the catalogs. An edited phrase keeps its translation, marked fuzzy."""
    for domain, template in templates().items():
        catalog = read_catalog(language, domain)
        catalog.update(template, update_creation_date=False)
        write_catalog(catalog, language, domain)


def faults(language: str) -> Iterator[str]:
    """Yield a line for each translation that is missing, out of date or unfaithful."""
    for domain, template in templates().items():
        catalog = read_catalog(language, domain)
        for english in template:
            if english.id and (fault := fault_of(catalog.get(english.id, english.context))):
                place = english.context or english.locations[0][0]
                yield f"{domain}.po, {place}: {fault}: {english.id[:70]!r}"


def fault_of(message: Message | None) -> str:
    """Say what is wrong with a translation, or return "" if nothing is."""
    if not message or not message.string:
        return "missing"
    if message.fuzzy:
        return "out of date"
    for kind in KEPT:
        english, other = (_parts(kind, str(text)) for text in (message.id, message.string))
        if changed := (english - other) + (other - english):
            return f"changed {kind} {' '.join(changed)}"
    return ""


def _parts(kind: str, text: str) -> Counter[str]:
    text = WORDS_IN_FORMULA.sub("", text)
    return Counter("".join(part.split()) for part in KEPT[kind].findall(text))
