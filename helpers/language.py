"""The language of the text in figures, labs and exercises."""

from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from helpers.locations import PACKAGE

LANGUAGES = ("en", "ja")
COLUMN = "column"  # the context of the names of the bundled data's columns

current = "en"
_translations = NullTranslations()


def use_language(language: str) -> None:
    """Show all later text in `language`, "en" or "ja". Text with no translation stays English."""
    global current, _translations
    if language not in LANGUAGES:
        raise ValueError(f"There is no language {language!r}. Choose one of {LANGUAGES}.")
    current, _translations = language, translations(language, "helpers")


def translations(language: str, domain: str) -> NullTranslations:
    """Return the catalog "helpers" or "lessons", without the entries that are out of date."""
    if language == "en":
        return NullTranslations()
    from babel.messages import mofile, pofile  # which English need not wait for

    compiled = BytesIO()
    with catalog_path(language, domain).open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)


def catalog_path(language: str, domain: str) -> Path:
    """Return the place of a gettext catalog."""
    return PACKAGE / "locale" / language / "LC_MESSAGES" / f"{domain}.po"


def _(text: str) -> str:
    """Return `text` in the language of the lesson."""
    return _translations.gettext(text) if text else text  # gettext keeps its header under ""


def N_(text: str) -> str:
    """Mark `text` for the catalog where it is defined; `_` translates it where it is shown."""
    return text


def column_name(name: str) -> str:
    """Return the name of a column of the bundled data in the language of the lesson."""
    return _translations.pgettext(COLUMN, name)
