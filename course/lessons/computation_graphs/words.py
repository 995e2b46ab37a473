"""The penguin table in the language of the lesson, for showing."""

from course.common.words import word


def penguin_word(text: object) -> str:
    """Translate a column, a category, or the name of a dummy variable, which joins the two.

    Examples
    --------
    >>> penguin_word("species_Gentoo")
    'species_Gentoo'
    """
    return "_".join(map(word, str(text).split("_")))
