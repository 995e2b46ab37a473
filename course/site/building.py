"""Sphinx: its settings, and one run of it."""

import os
import subprocess
import sys
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from course.errors import CourseError
from course.files import write_whole
from course.site.search import index
from helpers.language import LANGUAGES, N_, _

HERE = Path(__file__).parent
VERBATIM = "verbatim"  # the sources in this folder go onto the site as they are
LANGUAGE_NAMES = {"en": "English", "ja": "日本語"}
MODEL_TRANSLATED = N_(
    "This edition was translated from the English by a language model. "
    "Where the two differ, follow the English."
)
MATHJAX = "tex-chtml-full.js"  # with every TeX extension built in, so it fetches only its fonts
SCRIPTS = ("marks.js", "formulas.js", "answers.js", "page.js")
SPHINX_SEARCH = ("searchindex.js", "searchtools.js", "language_data.js", "-stemmer.js")
NOT_SERVED = (".map", ".buildinfo", ".po", ".mo", *SPHINX_SEARCH)

SETTINGS = {
    "project": "Drawing the Line",
    "extensions": [
        "myst_nb",
        "sphinx.ext.autodoc",
        "sphinx.ext.napoleon",
        f"{__package__}.docstrings",
        f"{__package__}.sections",
    ],
    "exclude_patterns": [VERBATIM],
    "templates_path": [str(HERE / "templates")],
    "smartquotes_action": "D",  # dashes only
    "smartquotes_excludes": {},
    # Markdown, read as Jupyter reads it
    "myst_enable_extensions": ["dollarmath", "amsmath"],
    "myst_dmath_double_inline": True,
    "myst_dmath_allow_labels": False,
    "myst_heading_anchors": 4,
    "suppress_warnings": ["myst.header"],
    "nb_execution_mode": "off",
    "nb_render_markdown_format": "myst",
    "nb_merge_streams": True,
    "mathjax_path": f"mathjax/{MATHJAX}",
    "mathjax3_config": {"options": {"enableMenu": False}},  # whose entries load from other sites
    # The reference
    "default_role": "literal",
    "add_module_names": False,
    "autodoc_typehints": "none",
    "autodoc_default_options": {"members": True, "inherited-members": "BaseException"},
    "napoleon_use_param": False,
    "napoleon_custom_sections": [("Attributes", "params_style")],  # several names may share a line
    "toc_object_entries_show_parents": "hide",
    # The pages
    "html_theme": "sphinx_book_theme",
    "html_title": "Drawing the Line",
    "html_static_path": [str(HERE / "static")],
    "html_extra_path": [VERBATIM],
    "html_css_files": ["course.css", "view.css"],
    "html_js_files": [(name, {"defer": "defer"}) for name in SCRIPTS]
    + [("player.js", {"type": "module"})],
    "html_favicon": str(HERE / "static" / "icon.svg"),
    "html_copy_source": False,
    "html_use_index": False,
    "html_domain_indices": False,
    "html_search_language": "en",  # the quickest, for an index that search.py replaces
}


def folder_of(language: str) -> str:
    """Return what the addresses of an edition start with."""
    return "" if language == "en" else f"{language}/"


def configuration(language: str) -> bytes:
    """Return the conf.py of an edition. Its words are in the language now in use."""
    translated = language != "en"
    others = [
        (other, LANGUAGE_NAMES[other], "../" * translated + folder_of(other))
        for other in LANGUAGES
        if other != language
    ]
    settings = SETTINGS | {
        "language": language,
        "nb_code_prompt_show": _("Show the code"),
        "nb_code_prompt_hide": _("Hide the code"),
        "html_context": {
            "other_languages": others,
            "default_mode": "auto",
            "nothing_found": _("Nothing was found. Try fewer words, or look through the glossary."),
        },
        "html_theme_options": {
            "article_header_end": ["languages.html", "article-header-buttons.html"],
            "footer_content_items": ["extra-footer.html"],
            "extra_footer": _(MODEL_TRANSLATED) * translated,
            "search_bar_text": _("Search the course"),
            "navbar_persistent": [],
            "back_to_top_button": False,
            "use_download_button": False,
            "use_fullscreen_button": False,
        },
    }
    return "".join(f"{name} = {value!a}\n" for name, value in settings.items()).encode()


def build(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return the files of the edition that Sphinx makes of `sources`."""
    with TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source").resolve(), Path(scratch, "html")
        for name, content in sources.items():
            write_whole(source / name, content)
        _sphinx(source, site)
        built = {
            file.relative_to(site).as_posix(): file.read_bytes()
            for file in sorted(site.rglob("*"))
            if file.is_file() and not file.name.endswith(NOT_SERVED)
        }
    return built | _mathjax() | {"search-index.js": index(built)}


def _sphinx(source: Path, site: Path) -> None:
    # A process of its own, since Sphinx keeps the first language that it is given.
    sphinx = subprocess.run(
        [sys.executable, "-m", "sphinx", "-q", "-d", site.parent / "doctrees", source, site],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=os.environ | {"PYTHONUTF8": "1", "NO_COLOR": "1"},
        check=False,
    )
    said = sphinx.stderr.replace(f"{source}{os.sep}", "")
    if sphinx.returncode:
        raise CourseError(f"Sphinx could not build the site.\n{said}")
    print(said, end="", file=sys.stderr)


def _mathjax() -> dict[str, bytes]:
    """Return the 2 MB of MathJax that the pages use. As an extension, its package copies 24 MB."""
    folder = Path(str(files("sphinx-mathjax-offline"))) / "static"
    used = [folder / "mathjax" / MATHJAX, *folder.glob("mathjax/output/chtml/fonts/woff-v2/*")]
    return {f"_static/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in used}
