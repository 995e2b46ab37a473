"""The words of the bundled tables, in the language of the lesson.

They are for showing. The data keeps its English, so that classes sort alike in every edition.
"""

from helpers.language import N_, _, column_name

WORDS = {
    # What a row is
    *(N_("samples"), N_("flowers"), N_("wines"), N_("penguins"), N_("tumours"), N_("pictures")),
    *(N_("days"), N_("mails")),
    # Penguins
    *(N_("species"), N_("Adelie"), N_("Chinstrap"), N_("Gentoo"), N_("sex"), N_("male")),
    *(N_("female"), N_("island"), N_("Biscoe"), N_("Dream"), N_("Torgersen")),
    *(N_("bill length (mm)"), N_("bill depth (mm)"), N_("flipper length (mm)")),
    N_("body mass (g)"),
    # Weather
    *(N_("outlook"), N_("sunny"), N_("overcast"), N_("rainy"), N_("temperature"), N_("hot")),
    *(N_("mild"), N_("cool"), N_("humidity"), N_("high"), N_("normal"), N_("wind"), N_("calm")),
    *(N_("windy"), N_("play"), N_("yes"), N_("no")),
    # Tumours
    *(N_("diagnosis"), N_("benign"), N_("malignant"), N_("cultivar"), N_("digit")),
}
TUMOUR_MEASURES = (
    *(N_("radius"), N_("texture"), N_("perimeter"), N_("area"), N_("smoothness")),
    *(N_("compactness"), N_("concavity"), N_("concave points"), N_("symmetry")),
    N_("fractal dimension"),
)
TUMOUR_COLUMNS = {
    summary.format(measure=measure): (summary, measure)
    for summary in (N_("mean {measure}"), N_("{measure} error"), N_("worst {measure}"))
    for measure in TUMOUR_MEASURES
}


def word(english: object) -> str:
    """Translate a column, category or class of a bundled table. Never pass a user's own words.

    Examples
    --------
    >>> word("bill depth (mm)"), word("worst area")
    ('bill depth (mm)', 'worst area')
    """
    text = str(english)
    if text in TUMOUR_COLUMNS:
        summary, measure = TUMOUR_COLUMNS[text]
        return _(summary).format(measure=_(measure))
    return _(text) if text in WORDS else column_name(text)
