"""The Japanese edition is complete, current, faithful and drawable. nbval runs it."""

import re
from collections import Counter

import matplotlib.pyplot as plt
import pytest
from markdown_it import MarkdownIt

from course.locations import NOTEBOOKS
from course.notebook import Lesson, lessons_in
from course.translation.catalogs import KEPT, faults, read_catalog, templates
from course.translation.editions import Translated
from helpers import use_theme
from helpers.language import use_language

LESSONS = [Translated(lesson.path, lesson, "ja") for lesson in lessons_in(NOTEBOOKS)]
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_nothing_is_missing_stale_or_changed():
    assert list(faults("ja")) == []


def test_the_catalogs_hold_nothing_unused():
    for folder, template in templates().items():
        catalog = read_catalog(folder, "ja")
        assert [m.id for m in catalog if m.id and not template.get(m.id, m.context)] == []


def test_a_phrase_has_one_translation_in_all_the_code():
    # `_` takes the first that it finds, so a second would depend on the order of imports.
    known = {}
    for folder in templates():
        for message in read_catalog(folder, "ja"):
            if message.id and not message.context:
                assert known.setdefault(message.id, message.string) == message.string, folder


@each_lesson
def test_the_stored_notebook_is_what_the_catalog_gives(lesson):
    stored = Lesson(lesson.stored).notebook
    assert [cell.source for cell in stored.cells] == [cell.source for cell in lesson.notebook.cells]
    assert lesson.untranslated() == 0


@each_lesson
def test_it_prints_the_same_numbers_and_confirms_the_same_claims(lesson):
    def results(notebook):
        texts = [o.get("text") or o.data["text/plain"] for o in outputs(notebook)]
        printed = "\n".join(text for text in texts if not text.startswith("<"))  # not captions
        return Counter(re.findall(r"\d+\.\d+|[✓✗]", printed))

    assert results(Lesson(lesson.stored).notebook) == results(lesson.english.notebook)


@each_lesson
def test_its_figures_lacked_no_glyph(lesson):
    # Matplotlib warns of a missing glyph in text, and only logs one in mathematics.
    printed = "".join(o.get("text", "") for o in outputs(Lesson(lesson.stored).notebook))
    assert not re.findall(r"(?i).*(?:glyph|findfont).*", printed)


@each_lesson
def test_emphasis_renders_beside_japanese_punctuation(lesson):
    for cell in lesson.notebook.cells:
        if cell.cell_type == "markdown":
            prose = KEPT["code"].sub("`x`", KEPT["formula"].sub("$x$", cell.source))
            assert "*" not in MarkdownIt().render(prose), cell.source


@pytest.fixture
def missing_glyphs(caplog, recwarn):
    use_language("ja")
    use_theme()

    def measure(texts):
        figure = plt.figure()
        for text in texts:
            figure.text(0, 0, text).get_window_extent()
        return [str(warning.message) for warning in recwarn] + caplog.messages

    yield measure
    use_language("en")


def test_every_phrase_of_the_plots_and_labs_can_be_drawn(missing_glyphs):
    # This reaches the text that only other parameters and slider positions bring up.
    drawn = [
        re.sub(r"(?<![\w^}])\{\w*(:[^{}]*)?\}", "1", message.string)
        for folder in templates()
        for message in read_catalog(folder, "ja")
        if any(re.match("plots|labs|figures|common/(?!exercise)", f) for f, _ in message.locations)
    ]
    assert len(drawn) > 100
    assert missing_glyphs(text.replace("{{", "{").replace("}}", "}") for text in drawn) == []


@pytest.mark.parametrize("text", ["한", "한 $x$"])
def test_a_missing_glyph_is_noticed(missing_glyphs, text):
    assert missing_glyphs([text])
