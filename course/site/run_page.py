"""The page that takes a reader from the site to a running notebook."""

from course.site.building import folder_of
from course.site.markup import blocks, html, language_option
from course.site.repository import Repository
from helpers import language
from helpers.language import _

PYTHONS = ">=3.11,<3.14"  # those that CI covers


def run_page(wheel: str | None, repository: Repository | None) -> str:
    """Return the page. `wheel` is the name of the file in downloads/, if the site has one."""
    package = wheel or (repository and repository.requirement)
    return blocks(
        "# " + _("Run the lessons yourself"),
        _(
            "In Jupyter you can change the code, have the functions that you write checked, and "
            "try your own data. The notebooks need the course's own Python package. It is not on "
            "PyPI, where `helpers` is someone else's package."
        ),
        *(_on_a_computer(package, wheel) + _in_colab(package, repository) if package else ()),
        *(_from_the_source(repository) if repository or not package else ()),
    )


def _on_a_computer(package: str, wheel: str | None) -> list[str]:
    lab = f"course lab lessons{language_option()}"
    root = "../" * folder_of(language.current).count("/")
    return [
        "## " + _("On your computer"),
        _("First install [uv](https://docs.astral.sh/uv/getting-started/installation/)."),
        *(
            [
                _("Make a folder for the course, and save this file in it under the same name."),
                html("button", f"{root}downloads/{wheel}", wheel, True),
            ]
            if wheel
            else [_("Make a folder for the course.")]
        ),
        _("Open a terminal in that folder, and run this command."),
        f'```sh\nuv tool run --python "{PYTHONS}" --from {package} {lab}\n```',
        _(
            "The first time, it fetches the libraries. Then JupyterLab opens at the first lesson: "
            "press Shift-Enter to run a cell. All the lessons, and what you write in them, are in "
            "the folder `lessons`. A notebook that you download from this site runs there too. "
            "Stop Jupyter with Ctrl-C twice in the terminal, and come back with the same command."
        ),
        _("Without uv, run these in a virtual environment of Python 3.11 to 3.13."),
        f"```sh\npip install {package}\n{lab}\n```",
    ]


def _in_colab(package: str, repository: Repository | None) -> list[str]:
    return [
        "## " + _("In Colab"),
        _(
            "Download a lesson's notebook from the top of its page, and upload it to "
            "[Colab](https://colab.research.google.com/)."
        ),
        _("The button Colab on that page does both.")
        if repository and "Colab" in repository.links("")
        else "",
        "" if repository else _("Upload the `.whl` file above into the Files pane on the left."),
        _("Run this in a new cell, restart the session if Colab asks, and then run the lesson."),
        f"```text\n%pip install {repository.requirement if repository else package}\n```",
        _("Colab forgets what you installed when the session ends. This route is untested."),
    ]


def _from_the_source(repository: Repository | None) -> list[str]:
    binder = _(
        "The button Binder at the top of a lesson opens it in Jupyter, with nothing to install. "
        "It may take some minutes to start, and keeps nothing: download your work before you leave."
    )
    return [
        *(["## " + _("On Binder"), binder] if repository else []),
        "## " + _("From the source"),
        f"<{repository.address}>" if repository else "",
        _("With [uv](https://docs.astral.sh/uv/), run this in a copy of the course's repository."),
        f"```sh\nuv run course lab{language_option()}\n```",
    ]
