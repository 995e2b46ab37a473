"""`course site`. tests/browser/ checks what needs a browser: formulas, search and layout."""

import io
import re
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_output
from PIL import Image

import helpers
from course import site
from course.errors import CourseError
from course.files import Folder
from course.locations import NOTEBOOKS
from course.notebook import Lesson, lessons_in
from course.refresh import WIDGET_VIEW
from course.site import outputs
from course.site.chapter import Chapter
from course.site.markup import relinked
from course.site.repository import Repository
from course.site.run_page import run_page
from course.translation.editions import in_language

REPOSITORY = "https://github.com/owner/name"
CAPTION = '<b>"Bars" & $lines$</b>'
DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
FOLDS = "○ Not yet.\n\n<details><summary>Hint</summary>\n\nTry $x^2$.\n\n</details>"


def store(path, *outputs):
    """Mark a notebook as run, with one of `outputs` in each of its last code cells."""
    notebook = nbformat.read(path, 4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in cells:
        cell.execution_count = 1
    for cell, output in zip(cells[len(cells) - len(outputs) :], outputs, strict=True):
        cell.outputs = [output]
    path.parent.mkdir(exist_ok=True)
    nbformat.write(notebook, path)
    return path


def picture(name, caption="A dot.", **data):
    metadata = {"figure": name, "image/png": {"alt": caption}}
    return new_output("display_data", {"image/png": DOT, **data}, metadata=metadata)


def markdown(text):
    return new_output("display_data", {"text/markdown": text})


@pytest.fixture(scope="module")
def built(tmp_path_factory, write_lesson, course, contents):
    """A site of two lessons. The first has stored outputs in both languages, made up here."""
    pytest.importorskip("myst_nb")
    lessons, out = tmp_path_factory.mktemp("授業 1"), tmp_path_factory.mktemp("web site")
    first = write_lesson(
        lessons / "01_first.ipynb",
        "md:# 01 · First\n\n**Is it *so*?** See [the next](02_second.ipynb#an-idea).",
        "start_lesson()",
        *["never_run()"] * 4,
    )
    (lessons / "ja").mkdir()
    nbformat.write(in_language(Lesson(first), "ja").notebook, lessons / "ja" / first.name)
    for path in first, lessons / "ja" / first.name:
        lab = picture("dot-widget", **{WIDGET_VIEW: {"model_id": "0"}})
        source = markdown("```python\ndef rule(): ...\n```")
        store(path, picture("dot", CAPTION), lab, source, markdown(FOLDS))
    second = write_lesson(
        lessons / "02_second.ipynb",
        "md:# 02 · Second\n\n## An idea",
        "def draw(n):\n    plt.figure(figsize=(2, 1)).text(n / 4, 0.5, 'o')\n"
        "show_animation('moving', 'It moves.', draw, range(3))",
        draws=True,
    )
    nbformat.write(in_language(Lesson(second), "ja").notebook, lessons / "ja" / second.name)
    for path in second, lessons / "ja" / second.name:
        store(path, picture("moving"))
    before = contents(lessons)
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as warnings:
        assert (
            course("site", "--lessons", lessons, "--out", out, "--repository", REPOSITORY) is None
        )
    assert contents(lessons) == before
    pages = {
        name: BeautifulSoup(file, "html.parser")
        for name, file in contents(out).items()
        if name.endswith(".html") and "_static" not in name
    }
    return SimpleNamespace(out=out, pages=pages, warnings=warnings.getvalue())


def test_sphinx_has_no_complaint_about_the_docstrings_or_the_manual(built):
    assert built.warnings == ""


def test_every_address_is_relative_and_leads_somewhere_in_the_site(built):
    assert (built.out / ".nojekyll").is_file()
    ids = {name: {tag["id"] for tag in page(id=True)} for name, page in built.pages.items()}
    for name, page in built.pages.items():
        for tag in page(href=True) + page(src=True):
            address = urlsplit(tag.get("href") or tag["src"])
            if address.scheme:
                assert tag.name == "a", f"{name} loads {address.geturl()}"
                continue
            file = built.out / name
            file = (file.parent / unquote(address.path)).resolve() if address.path else file
            assert file.is_file(), (name, address.geturl())
            target = file.relative_to(built.out).as_posix()
            assert not address.fragment or unquote(address.fragment) in ids[target], (name, tag)
    link = built.pages["ja/notebooks/01_first.html"].find("a", string="the next")
    assert link["href"] == "02_second.html#an-idea"


def test_each_page_leads_to_itself_in_the_other_language(built):
    assert {"index.html", "ja/gallery.html", "ja/docs/site.html"} < built.pages.keys()
    for name, page in built.pages.items():
        japanese = name.startswith("ja/")
        other = (built.out / name).parent / page.select_one(".language-switch")["href"]
        assert other.resolve() == built.out / (name[3:] if japanese else f"ja/{name}")
        assert page.html["lang"] == ("ja" if japanese else "en")
        assert bool(page.select(".extra_footer:-soup-contains('言語モデル')")) == japanese


def test_a_lesson_shows_its_outputs_and_folds_the_rest(built):
    page = built.pages["notebooks/01_first.html"].article
    figure = page.select_one("#figure-dot")
    assert figure.img["alt"] == figure.figcaption.text.strip() == CAPTION
    assert page.select_one(".cell_output .highlight .k").text == "def"
    set_up, hint = page.select("details:not([open])")
    assert "start_lesson" in set_up.text
    assert hint.select_one(".math").text == r"\(x^2\)"


@pytest.mark.parametrize("edition", ["", "ja/"])
def test_an_animation_plays_and_the_notebook_can_be_downloaded(built, edition):
    page, folder = built.pages[f"{edition}notebooks/02_second.html"], built.out / edition
    with Image.open(folder / "notebooks" / page.select_one("#figure-moving img")["src"]) as gif:
        assert gif.n_frames == 3
    download = nbformat.read(folder / "notebooks" / page.select_one("a[download]")["href"], 4)
    assert ('start_lesson("ja")' in download.cells[0].source) == bool(edition)
    assert "image/png" in download.cells[-1].outputs[0].data
    assert WIDGET_VIEW not in (folder / "downloads/01_first.ipynb").read_text(encoding="utf-8")


def test_home_gallery_and_reference_list_everything(built):
    cards = built.pages["index.html"].select(".cards a")
    assert [list(card.stripped_strings) for card in cards] == [
        ["01 · First", "Is it so?"],
        ["02 · Second"],
    ]
    figures = [
        card["href"].split("#")[1] for card in built.pages["gallery.html"].select(".cards a")
    ]
    assert figures == ["figure-dot", "figure-dot-widget", "figure-moving"]
    reference = built.pages["reference.html"]
    documented = {term["id"].removeprefix("helpers.") for term in reference.select("dt[id]")}
    assert documented >= {*helpers.__all__, "Adaline.fit"}
    assert not any(name.endswith(("_request", "get_params")) for name in documented)
    assert re.search(r"\btheta_", reference.text)


def test_the_site_has_the_wheel_that_its_commands_name(built):
    (wheel,) = built.out.rglob("*.whl")
    for edition, option in ("", ""), ("ja/", " --lang ja"):
        page = built.pages[f"{edition}run.html"].article
        assert f"--from {wheel.name} course lab lessons{option}\n" in page.text
        assert f"%pip install git+{REPOSITORY}\n" in page.text
    assert "Colab" not in built.pages["notebooks/01_first.html"].text, "it is in no repository"


def test_the_steps_use_only_what_the_site_has():
    with_wheel = run_page("a.whl", None)
    assert "%pip install a.whl" in with_wheel and "repository" not in with_wheel
    assert "--from git+https://a.org/b/c " in run_page(None, Repository.at("https://a.org/b/c"))
    assert "install" not in run_page(None, None)


@pytest.mark.parametrize(
    ("address", "on_colab", "on_binder"),
    [
        (REPOSITORY, "main", "HEAD"),
        (f"{REPOSITORY}.git", "main", "HEAD"),
        ("https://www.GitHub.com/owner/name/", "main", "HEAD"),
        (f"{REPOSITORY}/tree/spring/2027", "spring/2027", "spring%2F2027"),
    ],
)
def test_a_published_lesson_links_to_colab_binder_and_its_source(address, on_colab, on_binder):
    lesson, file = Lesson(NOTEBOOKS / "03_perceptron.ipynb"), "notebooks/03_perceptron.ipynb"
    chapter = Chapter(lesson, lesson.notebook, {}, [], Repository.at(address))
    opening = nbformat.reads(chapter.files[file].decode(), 4).cells[0].source
    assert re.findall('href="(https:.*?)"', opening) == [
        f"https://colab.research.google.com/github/owner/name/blob/{on_colab}/{file}",
        f"https://mybinder.org/v2/gh/owner/name/{on_binder}?urlpath=lab/tree/{file}",
        f"{REPOSITORY}/blob/{on_colab}/{file}",
    ]


@pytest.mark.parametrize(
    "address", ["https://me:secret@github.com/a/b", "git@github.com:a/b", "https://a.org/b/c;d"]
)
def test_an_address_that_a_reader_should_not_be_given_is_refused(address):
    with pytest.raises(CourseError, match="public address") as refusal:
        Repository.at(address)
    assert address not in str(refusal.value)


@pytest.mark.parametrize("lesson", lessons_in(NOTEBOOKS), ids=lambda lesson: lesson.name)
def test_every_exercise_has_a_box_or_a_way_to_the_notebook(lesson):
    page = Chapter(lesson, lesson.notebook, {}, []).files[f"notebooks/{lesson.name}.ipynb"]
    for cell in nbformat.reads(page.decode(), 4).cells:
        if cell.cell_type == "code" and ".check(" in cell.source:
            shown = "".join(out.get("data", {}).get("text/markdown", "") for out in cell.outputs)
            assert ("<form" in shown) != ("run.html" in shown)
            assert "Not attempted" not in shown and "<details>" in shown


def test_a_lesson_is_run_if_its_stored_outputs_do_not_belong_to_its_code(tmp_path, write_lesson):
    old = new_output("stream", text="stored\n")
    english = Lesson(store(write_lesson(tmp_path / "01_a.ipynb", "print(2)"), old))
    japanese = in_language(english, "ja")
    store(write_lesson(japanese.stored, "print(1)"), old)
    unrun = Lesson(write_lesson(tmp_path / "02_b.ipynb", "print(3)"))
    notebooks = outputs.with_outputs([english, japanese, unrun], None)
    printed = [notebooks[lesson].cells[0].outputs[0].text for lesson in (english, japanese, unrun)]
    assert printed == ["stored\n", "2\n", "3\n"]


def test_a_lesson_without_a_title_or_with_odd_figure_names_gets_usable_ones(tmp_path, write_lesson):
    path = write_lesson(tmp_path / "12_mine.ipynb", "a", "b", "c")
    lesson = Lesson(store(path, picture("../a b"), picture("", ""), picture("", "")))
    chapter = Chapter(lesson, lesson.notebook, {}, [])
    assert chapter.title == "12_mine"
    assert [figure.name for figure in chapter.figures] == ["-a-b", "figure", "figure-2"]
    assert all(figure.caption for figure in chapter.figures)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[a](page.md#part) [b](https://example.org) [c](#here)", None),
        ("[a](nowhere.md) ![b](nowhere.png)", "a b"),
        ("`[a](code.py)` and $[a](code.py)$", None),
        ("[the `code`](code.py)", "the `code`"),
        ("![A](my%20photo.png)", "![A](data:image/png;base64,YWJj)"),
        ("![A](attachment:pasted.png)", "![A](data:image/png;base64,ZGVm)"),
    ],
)
def test_links_in_markdown(tmp_path, text, expected):
    for name in "page.md", "code.py", "my photo.png":
        (tmp_path / name).write_bytes(b"abc")
    attachments = {"pasted.png": {"image/png": "ZGVm"}}
    assert relinked(text, tmp_path, [tmp_path / "page.md"], attachments) == (expected or text)


def test_building_again_drops_old_pages_and_keeps_the_users_files(tmp_path, monkeypatch, contents):
    def export(**pages):
        files = {".nojekyll": b""} | {f"notebooks/{name}": page for name, page in pages.items()}
        monkeypatch.setattr(site, "_built", lambda *options: files)
        site.export_site([], tmp_path)

    export(old=b"1", edited=b"2")
    (tmp_path / "notebooks/edited").write_bytes(b"mine")
    (tmp_path / "CNAME").write_bytes(b"example.org")
    with Folder(tmp_path) as figures:
        figures.write("figure.png", b"3")
    export(edited=b"4")
    left = {name: file for name, file in contents(tmp_path).items() if name[0] != "."}
    assert left == {
        "CNAME": b"example.org",
        "figure.png": b"3",
        "notebooks/edited": b"4",
        "kept/edited-1": b"mine",
    }


def test_the_folder_of_another_command_is_refused(tmp_path):
    with Folder(tmp_path) as figures:
        figures.write("index.html", b"figures")
    with pytest.raises(CourseError, match="another --out"):
        site.export_site([], tmp_path)


def test_a_failing_lesson_is_named_and_no_page_is_written(tmp_path, write_lesson):
    lesson = Lesson(write_lesson(tmp_path / "01_a.ipynb", "1 / 0"))
    with pytest.raises(CourseError, match="01_a, cell 1: ZeroDivisionError"):
        site.export_site([lesson], tmp_path / "out")
    assert not list(tmp_path.rglob("*.html"))


def test_without_the_extra_the_command_says_how_to_get_it(course, monkeypatch, tmp_path):
    monkeypatch.setattr("course.commands.options.find_spec", lambda name: None)
    assert "uv run --extra site course site" in course("site", "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()
