"""The language of the text in figures, labs and messages."""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

LANGUAGES = ("en", "ja")
COLUMN = "column"  # the context of the names of the bundled data's columns
LIBRARY = Path(__file__).parent

current = "en"
_folders = [LIBRARY]


def use_language(language: str) -> None:
    """Show all later text in `language`, "en" or "ja". Text with no translation stays English."""
    global current
    if language not in LANGUAGES:
        raise ValueError(f"There is no language {language!r}. Choose one of {LANGUAGES}.")
    current = language


def add_catalog(module_file: str) -> None:
    """Have `_` also consult the catalogs, such as ja.po, that stand beside a module."""
    _folders.append(Path(module_file).parent)


@cache
def translations(folder: Path, language: str) -> NullTranslations:
    """Return the catalog in `folder`, without the entries that are out of date."""
    path = folder / f"{language}.po"
    if not path.is_file():
        return NullTranslations()
    from babel.messages import mofile, pofile  # which English need not wait for

    compiled = BytesIO()
    with path.open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)


def _(text: str) -> str:
    """Return `text` in the language of the lesson."""
    if text and current != "en":  # gettext keeps its header under ""
        for folder in _folders:
            if (translated := translations(folder, current).gettext(text)) != text:
                return translated
    return text


def N_(text: str) -> str:
    """Mark `text` for the catalog where it is defined; `_` translates it where it is shown."""
    return text


def column_name(name: str) -> str:
    """Return the name of a column of the bundled data in the language of the lesson."""
    return translations(LIBRARY, current).pgettext(COLUMN, name)
