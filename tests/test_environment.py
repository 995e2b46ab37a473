"""environment.yml asks for what pyproject.toml asks for."""

import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[1]
CONDA_NAMES = {"matplotlib-base": "matplotlib", "jupyter_client": "jupyter-client"}
LINTERS = ("mypy", "ruff")


def test_the_two_lists_agree():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = {
        "python" + project["project"]["requires-python"],
        *project["project"]["dependencies"],
        *(tool for tool in project["dependency-groups"]["dev"] if not tool.startswith(LINTERS)),
    }
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    *from_conda, from_pip = environment["dependencies"]
    listed = set()
    for requirement in from_conda + from_pip["pip"]:
        name, sign, version = requirement.partition(">=")
        listed.add(CONDA_NAMES.get(name, name) + sign + version)
    assert listed == wanted | {"pip", "-e ."}
