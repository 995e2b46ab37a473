"""The language of the text in figures, labs and exercises."""

from gettext import NullTranslations

_translations = NullTranslations()


def _(text: str) -> str:
    """Return `text` in the language of the lesson."""
    return _translations.gettext(text)


def N_(text: str) -> str:
    """Mark `text` for the catalog where it is defined; `_` translates it where it is shown."""
    return text
