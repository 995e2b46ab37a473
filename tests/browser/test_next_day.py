"""Run a lab, save, stop Jupyter, start it again and reopen."""

import pytest

from benchmarks.browser import jupyterlab

LAB = """from helpers.labs.lab import Lab, Slider
lab = Lab("line-lab", "A line.")
lab.controlled_by(place=Slider("Place", 0, 20, 0))(lambda place: f"place {place}")
lab"""
SAVE = "jupyterapp.commands.execute('docmanager:save').then(() => true)"
RESTART = "jupyterapp.shell.currentWidget.sessionContext.restartKernel()"


@pytest.mark.parametrize("plain", [False, True], ids=["course lab", "jupyter lab"])
def test_a_saved_lab_shows_its_picture_and_wakes(chromium, expect, tmp_path, plain):
    with jupyterlab(tmp_path, plain=plain) as jupyter:
        jupyter.open("lesson.ipynb", LAB)
        cell = jupyter.run(0)
        expect(cell.locator(".lab-readout")).to_have_text("place 0")
        expect(cell.get_by_text("To wake it")).to_be_hidden()
        jupyter.page.evaluate(SAVE)
        cell.get_by_role("slider").press("End")  # saving has left it alive
        expect(cell.locator(".lab-readout")).to_have_text("place 20")
        jupyter.page.evaluate(RESTART)
        expect(cell.get_by_text("To wake it")).to_be_visible()

    with jupyterlab(tmp_path, plain=plain) as jupyter:
        jupyter.open("lesson.ipynb")
        expect(jupyter.page.locator(".jp-RenderedImage img")).to_be_visible()
        assert jupyter.page.locator(".jupyter-widgets, .lab").count() == 0
        jupyter.run(0).get_by_role("slider").press("End")
        expect(jupyter.page.locator(".lab-readout")).to_have_text("place 20")
