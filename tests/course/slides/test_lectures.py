"""The published lessons, from their stored outputs."""

from functools import cache

import pytest

from course.locations import NOTEBOOKS
from course.notebook import lessons_in
from course.running import picture_in
from course.slides.deck import make_deck
from course.slides.outline import Outline
from course.translation.editions import published
from course.translation.phrases import SLIDE_REFERENCE, SLIDE_TEXT

LESSONS = lessons_in(NOTEBOOKS)
LECTURES = [one for one in LESSONS if any(SLIDE_TEXT in c.metadata for c in one.notebook.cells)]
LABELS = {"en": ("Predict", "Answer."), "ja": ("予想しましょう", "答え。")}
each_lecture = pytest.mark.parametrize("lesson", LECTURES, ids=[one.name for one in LECTURES])


@cache
def edition(lesson, language):
    return published(lesson, language).notebook


def lines(page):
    return [str(cell) for placed in page.placed for row in placed.block.rows for cell in row]


@each_lecture
@pytest.mark.parametrize("language", LABELS)
def test_a_lecture_fits_its_hour_and_answers_its_questions(lesson, language):
    deck = make_deck(edition(lesson, language), lesson.path)
    assert deck.faults == []
    assert 20 <= len(deck.pages) <= 28
    asked, answered = (
        [n for n, page in enumerate(deck.pages, 1) if any(x.startswith(label) for x in lines(page))]
        for label in LABELS[language]
    )
    assert asked and [number + 1 for number in asked] == answered
    assert all(page.placed for page in deck.pages if page.kind == "idea")
    assert not [line for page in deck.pages for line in lines(page) if ".check(" in line]


@each_lecture
def test_a_lecture_shows_the_same_parts_in_japanese_and_no_printed_output(lesson):
    editions = [Outline(edition(lesson, code), lesson.path).parts for code in LABELS]
    for cell in lesson.notebook.cells:
        for reference in SLIDE_REFERENCE.findall(cell.metadata.get(SLIDE_TEXT, "")):
            id, _, name = reference.rpartition(".")
            assert not name.startswith("output")
            if name.startswith("paragraph"):  # which a translator may join or divide
                english, japanese = ([p.name for p in parts[id or cell.id]] for parts in editions)
                end = english.index(name if name[-1].isdigit() else f"{name}1") + 2
                assert english[:end] == japanese[:end], f"{reference} of {cell.id}"


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_full_deck_has_every_picture_and_can_be_read(lesson):
    deck = make_deck(lesson.notebook, lesson.path, full=True)
    outputs = [output for cell in lesson.notebook.cells for output in cell.get("outputs", [])]
    captions = {picture.caption for output in outputs if (picture := picture_in(output))}
    assert captions <= {line for page in deck.pages for line in lines(page)}
    assert deck.faults == []
