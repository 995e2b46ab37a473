import pandas as pd
from nbformat.v4 import new_markdown_cell, new_output
from PIL import Image

from course.copies.merging import up_to_date
from course.copies.stamp import stamped
from course.notebook import Lesson, to_bytes
from course.slides import ruler
from course.slides.deck import make_deck
from course.translation.phrases import phrases, reworded

CELL = r"""md:About the last figure.

### First

Why so.

$$a = b$$

> Key.

### Aside

Not for the lecture.

### Last

- item

Afterwards.
"""
DERIVATION = (
    r"$$\begin{aligned} a &= \begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix} \\ &= c \end{aligned}$$"
)


def lines(blocks):
    return [str(row[0]) for block in blocks for row in block.rows]


def shown(deck):
    return [[str(page.title), *lines(one.block for one in page.placed)] for page in deck.pages]


def test_a_slide_text_chooses_parts_and_their_sections_give_the_notes(deck_of):
    text = "{heading}\n{equation}\nMy line.\n### Mine\n{list}\n{c2.quote}"
    cells = ("md:# Title", "slide"), (CELL, "-", text), ("md:Unused.\n\n> Borrowed.", "skip")
    deck = deck_of(*cells)
    assert shown(deck) == [["Title"], ["First", "a = b", "My line."], ["Mine", "item", "Borrowed."]]
    notes = [lines(page.notes) for page in deck.pages]
    assert notes == [["About the last figure."], ["Why so.", "Key."], ["Afterwards."]]
    assert deck.faults == []
    assert "Not for the lecture." in sum(shown(deck_of(*cells, full=True)), [])


def test_the_standard_slide_types(deck_of):
    deck = deck_of(
        ("md:### Idea\n\nAll of it.", "slide"),
        ("md:On a click.", "fragment"),
        ("md:Spoken.", "notes"),
        ("md:Nowhere.", "skip"),
        ("x = 1", "subslide"),
        ("md:With it.", "-"),
    )
    assert shown(deck)[1:] == [["Idea", "All of it.", "On a click."], ["Idea", "x = 1", "With it."]]
    assert [len(page.steps) for page in deck.pages] == [1, 2, 1]
    assert lines(deck.pages[1].notes) == ["Spoken."]


def test_a_derivation_comes_line_by_line_and_a_pause_waits(deck_of):
    text = "### Idea\n{equation}\nSo.\n. . .\nThen."
    page = deck_of((f"md:{DERIVATION}", "slide", text)).pages[-1]
    equation, so, then = (placed.block for placed in page.placed)
    assert equation.step_of(0) < equation.step_of(1) < so.step < then.step
    assert len(equation.rows) == 2 and page.placed[0].widths[1] > page.placed[0].widths[0]


def test_text_shares_a_slide_with_its_figure(tmp_path, deck_of):
    for width, is_beside in (1000, False), (750, True):
        Image.new("RGB", (width, 520)).save(tmp_path / "a.png")
        deck = deck_of(("md:![Alt](a.png)", "slide", "### Idea\n{figure}\n" + "word " * 40))
        boxes = {placed.block.kind: placed.box for placed in deck.pages[-1].placed}
        text, figure = boxes["text"], boxes["figure"]
        assert figure.height >= 320
        assert (text.left + text.width < figure.left) == is_beside
        assert is_beside or text.top > figure.top + figure.height


def test_faults_name_the_slide_or_the_cell(deck_of):
    deck = deck_of(
        ("md:### Long\n\n" + "- item\n" * 20, "slide"),
        "md:### Wide\n\n$$" + "x + " * 60 + "y$$",
        ("md:> Key.", "-", "### Lost\n{table2}\n$\\nosuch{x}$"),
    )
    lost, long, wide, formula = deck.faults
    assert lost == "Cell c2 has no {table2} to show. It has quote1."
    assert long.startswith('Slide 2, "Long", is overfull')
    assert wide.startswith('Slide 4, "Wide", is overfull')
    assert r"\nosuch{x}" in formula
    assert sum(shown(deck), []).count("item") == 20


def test_a_formula_that_typst_refuses_spoils_only_its_paragraph(deck_of, monkeypatch):
    written = ruler.write_typst
    monkeypatch.setattr(
        ruler, "write_typst", lambda blocks: [m.replace("$q$", "$qq$") for m in written(blocks)]
    )
    (fault,) = deck_of(r"md:- good $a \odot b \cap c$" + "\n- bad $q$").faults
    assert fault.endswith("bad q")


def test_a_slide_text_with_words_is_translated(lesson_of):
    notebook = lesson_of(
        ("x", "slide", "{figure}\nSome words."), ("y", "-", "{c0.table2}")
    ).notebook
    assert phrases(notebook) == ["{figure}\nSome words."]
    assert reworded(notebook, str.upper).cells[0].metadata.slide_text.endswith("SOME WORDS.")


def test_a_new_lecture_reaches_a_copy_and_its_owners_choices_stay(tmp_path, lesson_of):
    mine = stamped(lesson_of("md:a", "md:b", "md:c").notebook)
    mine.cells[1].metadata.slideshow = {"slide_type": "skip"}
    mine.cells[2].metadata.slideshow = {"slide_type": ""}
    (copy := tmp_path / "copy.ipynb").write_bytes(to_bytes(mine))
    latest = lesson_of(*((f"md:{letter}", "slide", "New.") for letter in "abc"))
    cells = up_to_date(Lesson(copy), latest).notebook.cells
    assert [cell.metadata.slideshow.slide_type for cell in cells] == ["slide", "skip", "slide"]
    assert {cell.metadata.slide_text for cell in cells} == {"New."}


def test_a_heading_after_a_list_starts_a_slide_and_no_note_leads_in_to_nothing(deck_of):
    cell = "md:Background.\n\nThe rule is:\n\n$$a = b$$"
    deck = deck_of((cell, "slide", "### One\n- item\n### Two\n{equation}"))
    assert shown(deck)[1:] == [["One", "item"], ["Two", "a = b"]]
    assert lines(note for page in deck.pages for note in page.notes) == ["Background."]


def test_a_wide_table_shows_its_ends(lesson_of):
    lesson = lesson_of("md:### Data", "table")
    html = pd.DataFrame([range(20)]).to_html()
    lesson.notebook.cells[1].outputs = [new_output("display_data", {"text/html": html})]
    (table,) = make_deck(lesson.notebook, lesson.path).pages[-1].placed
    assert [str(cell) for cell in table.block.rows[1]] == ["0", "0", "1", "…", "17", "18", "19"]


def test_what_a_user_adds_to_a_lesson_leaves_its_slides_as_they_were(lesson_of, monkeypatch):
    cell = "md:### Idea\n\nThe rule is:\n\n$$a = b$$\n\nSo it holds."
    script = "{heading}\n{paragraph1}\n{equation}\n{paragraph2}"
    lesson = lesson_of(("md:# Title", "slide"), (cell, "slide", script))
    monkeypatch.setattr("course.notebook.NOTEBOOKS", lesson.path.parent)
    cells = lesson.notebook.cells
    cells[1].source = cells[1].source.replace("The rule", "#### Mine\n\nA remark.\n\nOur rule")
    cells += [new_markdown_cell("#### Aside\n\nSpoken."), new_markdown_cell("- shown")]
    deck = make_deck(lesson.notebook, lesson.path)
    assert shown(deck)[1:] == [
        ["Idea", "Our rule is:", "a = b", "So it holds."],
        ["Title", "shown"],
    ]
    assert lines(deck.pages[1].notes) == ["Mine", "A remark.", "Aside", "Spoken."]
    assert deck.faults == []
