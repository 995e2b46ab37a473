"""The routes of installing agree with each other, and with what CI runs."""

import tomllib
from pathlib import Path

import yaml
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[1]
CONDA_NAMES = {"matplotlib-base": "matplotlib", "jupyter_client": "jupyter-client"}
LINTERS = ("mypy", "ruff")


def test_the_two_lists_agree():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = {
        # The limits for Intel Macs concern PyPI's wheels alone.
        *(package for package in project["project"]["dependencies"] if ";" not in package),
        *(tool for tool in project["dependency-groups"]["dev"] if not tool.startswith(LINTERS)),
    }
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    _python, *from_conda, from_pip = environment["dependencies"]
    listed = set()
    for requirement in from_conda + from_pip["pip"]:
        name, sign, version = requirement.partition(">=")
        listed.add(CONDA_NAMES.get(name, name) + sign + version)
    assert listed == wanted | {"pip", "-e ."}


def test_ci_runs_every_python_that_an_install_may_choose():
    workflow = yaml.safe_load((ROOT / ".github/workflows/check.yml").read_text(encoding="utf-8"))
    tested = workflow["jobs"]["linux"]["strategy"]["matrix"]["python"]
    allowed = SpecifierSet((ROOT / ".python-versions").read_text(encoding="utf-8"))
    assert list(allowed.filter(f"3.{minor}" for minor in range(30))) == tested
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    assert environment["dependencies"][0].removeprefix("python=") in tested
