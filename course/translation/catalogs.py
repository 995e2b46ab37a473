"""`course translate`: keep the gettext catalogs in step with the English, and find their faults.

`helpers`, `course`, its parts that have a .po file, and each lesson's folder have a catalog of
their own. A lesson's also holds the phrases of its notebook.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message, pofile
from babel.messages.extract import extract_from_dir

from course.errors import CourseError
from course.files import write_whole
from course.locations import MATERIAL, NOTEBOOKS, PACKAGE, ROOT
from course.notebook import lessons_in
from course.translation.phrases import NOTEBOOK, phrases
from helpers.datasets import translated_columns
from helpers.language import COLUMN, LIBRARY

# What a translation must keep, in any order.
KEPT = {
    "formula": re.compile(r"\$\$.+?\$\$|\$[^$]+\$", re.DOTALL),
    "code": re.compile(r"```.+?```|`[^`]+`", re.DOTALL),
    "link": re.compile(r"(?<=\]\()[^)\s]+(?=\))"),
    "field": re.compile(r"(?<!\{)\{[\w.\[\]]*(?:[:!][^{}]*)?\}"),
    "heading": re.compile(r"^#+(?= )", re.MULTILINE),
}
WORDS_IN_FORMULA = re.compile(r"\\text\{[^{}]*\}")
STRING = r'"(?:[^"\\]|\\.)*"'
SOUND_LINE = re.compile(rf"\s*(?:#(?!~).*|#~\|.*|(?:#~\s*)?(?:(?:msg\S+\s+)?{STRING})?)\s*")
SHORTEST_EDITED = 30  # letters. A shorter phrase that looks like another is seldom an edit of it.


def templates() -> dict[Path, Catalog]:
    """Return the English phrases that belong in the catalog of each folder."""
    parts = sorted({catalog.parent for catalog in PACKAGE.glob("*/*.po")})
    found = {folder: _phrases_of_code(folder) for folder in (LIBRARY, *parts)}
    found[PACKAGE] = _phrases_of_code(PACKAGE, but=(MATERIAL, *parts))
    for column in translated_columns():
        found[LIBRARY].add(column, context=COLUMN)
    for lesson in lessons_in(NOTEBOOKS):
        found[lesson.material] = template = _phrases_of_code(lesson.material)
        for phrase in phrases(lesson.notebook):
            if not found[LIBRARY].get(phrase, COLUMN):
                template.add(phrase, context=NOTEBOOK)
    return found


def read_catalog(folder: Path, language: str) -> Catalog:
    """Return the catalog in `folder`, or an empty one. Refuse one that would lose text."""
    path = folder / f"{language}.po"
    if not path.is_file():
        return Catalog(language, None, "", "drawing-the-line", last_translator="none", fuzzy=False)
    content = path.read_bytes()
    # Babel takes a string's quotes on trust, and would drop a letter where one is missing.
    for number, line in enumerate(content.splitlines(), start=1):
        if not SOUND_LINE.fullmatch(line.decode("latin-1")):
            raise CourseError(f"{path}, line {number}: this is not a string between two quotes.")
    try:
        return pofile.read_po(BytesIO(content), abort_invalid=True)
    except (pofile.PoFileError, UnicodeDecodeError) as error:
        raise CourseError(f"{path} is not a readable catalog: {error}") from None


def update(language: str) -> None:
    """Add new phrases to the catalogs. An edited phrase keeps its translation, marked fuzzy."""
    wanted = templates()
    catalogs = {folder: read_catalog(folder, language) for folder in wanted}  # all, or none
    for folder, catalog in catalogs.items():
        _renew(catalog, wanted[folder])
        content = BytesIO()
        pofile.write_po(content, catalog, width=100, include_lineno=False)
        write_whole(folder / f"{language}.po", content.getvalue())


def faults(language: str) -> Iterator[str]:
    """Yield a line for each translation that is missing, out of date or unfaithful."""
    for folder, template in templates().items():
        catalog = read_catalog(folder, language)
        for english in template:
            if english.id and (fault := fault_of(catalog.get(english.id, english.context))):
                place = (folder / f"{language}.po").resolve().relative_to(ROOT).as_posix()
                yield f"{place}: {fault}: {english.id[:70]!r}"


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


def _phrases_of_code(folder: Path, but: Collection[Path] = ()) -> Catalog:
    template = Catalog()
    for file, _line, phrase, _comments, _context in extract_from_dir(
        folder, keywords={"_": None, "N_": None}, directory_filter=lambda d: Path(d) not in but
    ):
        template.add(phrase, locations=[(file, 0)])
    return template


def _renew(catalog: Catalog, template: Catalog) -> None:
    """Give `catalog` the phrases of `template`. Unused translations stay, as obsolete entries."""
    spare: dict = {(m.id, m.context): m for m in [*catalog.obsolete.values(), *catalog] if m.id}
    for message in list(catalog):
        catalog.delete(message.id, message.context)
    messages = [(m, spare.pop((m.id, m.context), None)) for m in template if m.id]
    for message, known in messages:
        if not known and len(message.id) >= SHORTEST_EDITED:
            unused = [str(id) for id, context in spare if context == message.context]
            for close in get_close_matches(str(message.id), unused, n=1):
                known = spare[close, message.context].clone()
                known.flags = {"fuzzy"}
        if known:
            message.string, message.user_comments = known.string, known.user_comments
        message.flags = {"fuzzy"} if known and known.fuzzy else set()  # TeX fools Babel's guesses
        catalog[message.id] = message
    catalog.obsolete = {key: message for key, message in spare.items() if message.string}


def _parts(kind: str, text: str) -> Counter[str]:
    text = WORDS_IN_FORMULA.sub("", text)
    return Counter("".join(part.split()) for part in KEPT[kind].findall(text))
