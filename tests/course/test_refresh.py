import json

import nbformat

SAVE = "import shutil\nshutil.copy('edited.ipynb', '01_a.ipynb')"
LIVE = """import ipywidgets
view = {"model_id": ipywidgets.IntSlider().model_id, "version_major": 2}
display({"application/vnd.jupyter.widget-view+json": view, "text/plain": "still"}, raw=True)"""


def test_outputs_are_stored_without_the_machine_and_only_once(tmp_path, write_lesson, course):
    path = write_lesson(tmp_path / "01_a.ipynb", "print(6 * 7, flush=True)\nprint('日本')", LIVE)
    assert course("refresh", "01", "--lessons", tmp_path) is None
    notebook = nbformat.read(path, 4)
    assert [output.text for output in notebook.cells[0].outputs] == ["42\n日本\n"]
    assert notebook.cells[1].outputs[0].data == {"text/plain": "still"}
    assert set(notebook.metadata) == {"kernelspec", "language_info"}
    assert "version" not in notebook.metadata.language_info
    assert not any(cell.metadata for cell in notebook.cells)

    stored = path.stat()
    assert course("refresh", "--lessons", tmp_path) is None
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (stored.st_ino, stored.st_mtime_ns)


def test_failures_are_named_and_stop_no_other_lesson(tmp_path, write_lesson, course, monkeypatch):
    other = tmp_path / "jupyter/kernels/python3/kernel.json"
    other.parent.mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Other", "language": "python"}
    other.write_text(json.dumps(spec), encoding="utf-8")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    failing = write_lesson(tmp_path / "01_a.ipynb", "md:Text", "x = 0", "1 / x")
    write_lesson(tmp_path / "02_b.ipynb", "import os\nos._exit(1)")
    sound = write_lesson(tmp_path / "03_c.ipynb", "1 + 1")
    before = failing.read_bytes()

    complaint = course("refresh", "--lessons", tmp_path)

    assert "01_a, cell 3: ZeroDivisionError: division by zero\n  | 1 / x" in complaint
    assert "02_b, cell 1: the kernel died" in complaint
    assert failing.read_bytes() == before
    assert nbformat.read(sound, 4).cells[0].outputs[0].data["text/plain"] == "2"


def test_an_edit_made_during_the_run_survives(tmp_path, write_lesson, course):
    edited = write_lesson(tmp_path / "edited.ipynb", "'mine'").read_bytes()
    path = write_lesson(tmp_path / "01_a.ipynb", SAVE)
    assert "edited while it ran" in course("refresh", "--lessons", tmp_path)
    assert path.read_bytes() == edited
