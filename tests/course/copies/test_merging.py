"""Corrections reach a copy, and the student's work stays in it."""

import nbformat
import pytest
from nbformat.v4 import new_output


def test_a_correction_arrives_and_all_the_students_work_stays(lesson, copy, work, upgrade):
    copy.replace("task", "...", "4")
    copy.replace("values", "0.1", "0.3")
    copy.add("prose", "note", "print('mine')")
    copy.update("fit", outputs=[new_output("stream", text="1.5\n")], execution_count=7)
    copy.update("prose", metadata={"tags": ["hard"], "slideshow": {"slide_type": "skip"}})
    before = copy.path.read_bytes()
    lesson.replace("prose", "fals", "falls")
    lesson.update("prose", metadata={"tags": ["cover"]})
    lesson.add("prose", "new", "print('new')")
    lesson.delete("end")

    said = upgrade()

    assert list(copy.cells) == ["title", "imports", "values", "prose", "note", "new", "fit", "task"]
    assert copy["prose"] == "## Steps\n\nThe loss falls."
    assert copy.cells["prose"].metadata == {
        "tags": ["cover", "hard"],
        "slideshow": {"slide_type": "skip"},
    }
    assert "answer = 4" in copy["task"] and "rate = 0.3" in copy["values"]
    assert copy.cells["fit"].outputs[0].text == "1.5\n"
    assert '1 updated, 1 added, 1 removed, under "Steps"' in said
    assert (work / "kept/01_lines-1.ipynb").read_bytes() == before


def test_an_answer_and_a_correction_share_a_cell(lesson, copy, upgrade):
    copy.replace("task", "...", "4")
    lesson.replace("task", "Doubel", "Double")
    upgrade()
    assert copy["task"] == "# Double it.\nanswer = 4\nexercises.double.check(answer)"
    assert list(copy.cells) == list(lesson.cells)


def test_an_answer_whose_line_was_changed_is_still_checked_beneath(lesson, copy, upgrade):
    copy.replace("task", "...", "4")
    lesson.replace("task", "...", "...  # a number")
    assert 'Cell 7, under "Steps", is your version' in upgrade()
    assert copy["task"] == lesson["task"]
    mine = list(copy.cells.values())[6]
    assert mine.cell_type == "code" and "raises-exception" in mine.metadata.tags
    assert mine.source.startswith("# Your version") and "\nanswer = 4\n" in mine.source


@pytest.mark.parametrize(("id", "kind"), [("fit", "raw"), ("prose", "markdown")])
def test_where_both_changed_the_students_stands_beneath(id, kind, lesson, copy, upgrade):
    for round in "first", "second":
        copy.update(id, source=f"my {round} version")
        lesson.update(id, source=f"{round} = 'correction'")
        upgrade()
    cells = list(copy.cells.values())
    new, second, first = cells[list(copy.cells).index(id) :][:3]
    assert new.source == "second = 'correction'"
    assert second.source.endswith("my second version") and first.source.endswith("first version")
    assert second.cell_type == kind and "Your version of the cell above" in second.source


def test_an_edited_cell_that_the_lesson_drops_is_set_aside(lesson, copy, upgrade):
    copy.replace("fit", "print(result)", "print(-result)")
    lesson.delete("fit")
    upgrade()
    assert copy.cells["yours-fit"].cell_type == "raw" and "print(-result)" in copy["yours-fit"]


def test_chosen_values_stay_and_other_defaults_follow_the_lesson(lesson, copy, upgrade):
    copy.replace("values", "0.1", "0.3")
    copy.replace("values", "# passes", "# passes\nmine = 2")
    lesson.replace("values", "0.1  # the step", "0.2  # the rate")
    lesson.replace("values", "seed = 0", "seed = 1\nl2 = 0")
    upgrade()
    namespace = {}
    exec(copy["values"], {}, namespace)
    assert namespace == {"rate": 0.3, "epochs": 5, "mine": 2, "seed": 1, "l2": 0}
    assert "0.3  # the rate" in copy["values"]


def test_a_value_whose_parameter_is_gone_is_not_lost(lesson, copy, upgrade):
    copy.update("values", source="rate = 0.3\nn = 2\nepochs = 3 * n\nseed = 7")
    lesson.update("values", source="rate = 0.1  # the rate\nepochs = 5")
    upgrade()
    assert copy["values"] == "rate = 0.3  # the rate\nepochs = 5\nn = 2"
    assert "seed = 7" in copy["yours-values"]
    assert copy.cells["yours-values"].metadata.tags == ["your-version"]


def test_a_deleted_cell_returns_only_when_it_is_corrected(lesson, copy, upgrade):
    copy.delete("prose")
    copy.delete("end")
    lesson.replace("prose", "fals", "falls")
    upgrade()
    assert list(copy.cells) == list(lesson.cells)[:-1]


def test_moved_cells_stay_moved(lesson, copy, upgrade):
    copy.change(lambda cells: cells.insert(1, cells.pop()))
    order = list(copy.cells)
    lesson.replace("prose", "fals", "falls")
    upgrade()
    assert list(copy.cells) == order != list(lesson.cells)


def test_a_copy_that_lost_its_ids_is_still_merged(lesson, copy, upgrade):
    copy.replace("task", "...", "4")
    copy.replace("values", "0.1", "0.3")
    notebook = nbformat.read(copy.path, 4)
    notebook.nbformat_minor = 4
    for cell in notebook.cells:
        del cell["id"]
    nbformat.write(notebook, copy.path)
    for id, old, new in ("task", "Doubel", "Double"), ("values", "5", "6"), ("prose", "fals", "x"):
        lesson.replace(id, old, new)
    upgrade()
    assert list(copy.cells) == list(lesson.cells)
    assert copy["task"] == lesson["task"].replace("...", "4")
    assert copy["values"] == lesson["values"].replace("0.1", "0.3")


def test_an_old_tab_that_saves_over_the_merge_does_not_undo_it(lesson, copy, upgrade):
    open_in_a_tab = copy.path.read_bytes()
    lesson.replace("prose", "fals", "falls")
    upgrade()
    copy.path.write_bytes(open_in_a_tab)
    upgrade()
    assert "falls" in copy["prose"]


def test_a_student_may_change_a_correction_back(lesson, copy, upgrade):
    lesson.replace("fit", "*", "/")
    upgrade()
    copy.replace("fit", "/", "*")
    lesson.replace("prose", "fals", "falls")
    upgrade()
    assert "rate * epochs" in copy["fit"]


def test_own_cells_keep_their_imports_and_cannot_stop_the_lesson(lesson, copy, upgrade):
    copy.replace("imports", "import json", "import json\nimport statistics as st")
    copy.add("fit", "uses-imports", "%time 1\nprint(json.dumps(st.mean([math.pi])))")
    copy.add("uses-imports", "uses-result", "twice = 2 * result")
    copy.add("uses-result", "uses-twice", "print(twice)")
    copy.add(
        "end", "moved", "\n%time 1\nfrom helpers.plots.convergence import plot_weights, path_of"
    )
    lesson.update("imports", source="import math")
    lesson.update("fit", source="print(rate * epochs)")

    said = upgrade()

    assert copy["your-imports"].splitlines()[1:] == ["import json", "import statistics as st"]
    failing = [
        id for id, c in copy.cells.items() if "raises-exception" in c.metadata.get("tags", [])
    ]
    assert failing == ["uses-result", "uses-twice"] and "is yours and uses result" in said
    namespace = {}
    exec(copy["moved"].replace("%time 1\n", ""), namespace)
    assert callable(namespace["plot_weights"]) and callable(namespace["path_of"])


def test_an_untranslated_change_reaches_the_japanese_copy(lesson, japanese, upgrade):
    japanese.replace("task", "...", "4")
    japanese.update("fit", source="自分の版")
    lesson.replace("prose", "fals", "falls")
    lesson.replace("fit", "*", "/")
    assert "ja/01_lines.ipynb is updated" in upgrade("en")
    assert "falls" in japanese["prose"] and "answer = 4" in japanese["task"]
    assert japanese["yours-fit"].startswith("# 上のセル")


def test_an_instructors_own_japanese_is_published_with_the_change(lesson, japanese, upgrade):
    stored = type(lesson)(lesson.path.parent / "ja" / lesson.path.name)
    stored.path.parent.mkdir()
    stored.path.write_bytes(japanese.path.read_bytes())
    stored.update("end", source="## まとめ")
    lesson.replace("prose", "fals", "falls")
    upgrade("ja")
    assert japanese["end"] == "## まとめ" and "falls" in japanese["prose"]


def test_an_own_cell_is_told_when_a_name_now_means_something_else(lesson, copy, upgrade):
    copy.add("fit", "mine", "json.JSONDecoder()")
    lesson.replace("imports", "import json", "import pickle as json")
    assert "is yours and uses json" in upgrade()
    assert copy.cells["mine"].metadata.tags == ["raises-exception"]
