"""A Jupyter Server extension that saves each lab as its still picture.

A saved widget outlives its kernel, and JupyterLab then shows "model not found" in place of the
still. Installing the course turns this on, by jupyter-config.json. Other widgets are left alone.
"""

from collections.abc import Mapping
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: Mapping) -> None:
    """Take the widget out of each output of `notebook` that is a lab."""
    for cell in notebook.get("cells") or []:
        for output in cell.get("outputs", []):
            if "figure" in output.get("metadata", {}) and "image/png" in output.get("data", {}):
                output["data"].pop(WIDGET_VIEW, None)


def _before_saving(model: Mapping, **_where: Any) -> None:
    if model.get("type") == "notebook":
        keep_stills(model["content"])


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)


def _jupyter_server_extension_points() -> list[dict]:
    return [{"module": __name__}]
