"""Markdown to PDF: pandoc reads it as Jupyter does, and Typst sets it.

    pdf(preamble("ja") + "#set page(paper: \\"a4\\")\\n" + to_typst(["**Solve** $x^2 = 4$."])[0])

Only fonts that come with the course's dependencies are used, and no date is written, so the same
text gives the same bytes. Both programs come with the extra `slides`.
"""

import json
import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pypandoc
import typst

from course.errors import CourseError

Blocks = list[dict]  # a document, as pandoc's JSON

# Markdown as Jupyter reads it. Pandoc's CommonMark would take "+ b" in an equation for a list.
MARKDOWN = (
    "markdown_strict+tex_math_dollars+pipe_tables+backtick_code_blocks+fenced_code_blocks"
    "+startnum+strikeout+intraword_underscores+lists_without_preceding_blankline"
    "+all_symbols_escapable+escaped_line_breaks+space_in_atx_header+east_asian_line_breaks+smart"
)
DIVIDER = "<!-- next -->"
API = [1, 23]  # the version of pandoc's JSON
# Pandoc takes the bars of a norm for "is parallel to", unless they are a pair of \Vert.
NORM = re.compile(r"(?:\\left)?\\(?:\||lVert)([^&]+?)(?:\\right)?\\(?:\||rVert)")
CASES = re.compile(r"\\begin\{cases\}.*?\\end\{cases\}", re.DOTALL)  # Typst leaves no gap
FUNCTION = re.compile(r'(?<![(\\])("[a-z]+")(?= \\?\()')
BIG_BRACKET = re.compile(r"#scale\(x: (\d+%), y: \d+%\)\[(\\[][(){}|])\]")
FONT_FOLDERS = {
    "matplotlib": "matplotlib/mpl-data/fonts/ttf",
    "matplotlib-fontja": "matplotlib_fontja/fonts",
}
PREAMBLE = r"""#set document(date: none)
#set text(lang: "LANGUAGE", font: ("FONT", "IPAexGothic", "DejaVu Sans"))
#set table(stroke: none)
#show raw: set text(font: ("DejaVu Sans Mono", "IPAexGothic"))
// So light that a formula in bold text stays regular: bold letters are vectors.
#show math.equation: set text(font: ("New Computer Modern Math", "IPAexGothic"), weight: 100)
#show math.equation: it => { show "|": math.class.with("normal"); it }
// The Japanese font has no bold, so its strokes are thickened.
#let thick(body) = {
  show regex("[\p{Han}\p{Hiragana}\p{Katakana}ー、。]+"): it => context {
    text(stroke: 0.03em + text.fill, it)
  }
  body
}
#show strong: thick
#show heading: thick
#let boxed(body) = context box(stroke: 0.05em + text.fill, inset: 0.35em, body)
#let sect = sym.inter
#let horizontalrule = line(length: 100%, stroke: 0.5pt)
#let divider() = horizontalrule
"""


def preamble(language: str, font: str = "Libertinus Serif") -> str:
    """Return what must precede pandoc's Typst. The sans-serif `font` is "DejaVu Sans"."""
    return PREAMBLE.replace("LANGUAGE", language).replace("FONT", font)


def quoted(text: str) -> str:
    """Return `text` as a Typst string, in which nothing is markup."""
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda match: f"\\u{{{ord(match[0]):x}}}", text) + '"'


def to_typst(texts: Sequence[str]) -> list[str]:
    """Return each of the Markdown `texts` as Typst markup. One call for many is far quicker."""
    return write_typst(read_markdown(texts))


def read_markdown(texts: Sequence[str]) -> list[Blocks]:
    """Return the blocks of each of `texts`. Each is read alone, so a fault spoils no other."""
    documents: list[Blocks] = []
    tree = json.loads(pandoc([f"{DIVIDER}\n\n{text}" for text in texts] or [""], MARKDOWN, "json"))
    for block in tree["blocks"]:
        if block["t"] == "RawBlock" and block["c"][1].strip() == DIVIDER:
            documents.append([])
        else:
            documents[-1].append(block)
    for link in find("Link", documents):
        if link[2][0].startswith("#"):  # Typst refuses a link to a place that it does not have
            link[2][0] = "." + link[2][0]
    for formula in find("Math", documents):
        formula[1] = NORM.sub(r"\\left\\Vert \1\\right\\Vert ", formula[1]).strip()
        formula[1] = CASES.sub(lambda cases: cases[0].replace("&", r"& \quad "), formula[1])
    return documents


def write_typst(documents: Sequence[Blocks]) -> list[str]:
    """Return each of `documents` as Typst markup."""
    divider = {"t": "RawBlock", "c": ["typst", DIVIDER]}
    markup = write(
        [block for blocks in documents for block in (*blocks, divider)], "typst"
    ).decode()
    markup = markup.replace("#h(0em)", "")  # pandoc's \;, which would remove the usual space
    markup = markup.replace("#box(stroke: black, inset: 3pt,", "#boxed(")
    markup = re.sub(r"\b(dot|times|minus|plus)\.circle", r"\1.o", markup)  # Typst's newer names
    markup = FUNCTION.sub(r"op(\1)", markup)  # as a mere string, it has a gap before its bracket
    markup = BIG_BRACKET.sub(r"stretch(\2, size: #\1)", markup)
    return [part.strip() for part in markup.split(DIVIDER)[:-1]]


def write(blocks: Blocks, writer: str) -> bytes:
    """Return `blocks` in one of pandoc's formats."""
    tree = {"pandoc-api-version": API, "meta": {}, "blocks": blocks}
    return pandoc([json.dumps(tree)], "json", writer)


def pandoc(texts: Sequence[str], reader: str, writer: str) -> bytes:
    """Convert `texts` as one document."""
    files = {f"{number}.txt": text.encode() for number, text in enumerate(texts)}
    options = ["--from", reader, "--to", writer, "--output=-", "--file-scope", "--wrap=none"]
    with _folder(files) as folder:
        command = [pypandoc.get_pandoc_path(), *options, "--eol=lf", *files]
        result = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)
    if result.returncode:
        raise CourseError(f"pandoc failed: {result.stderr.decode(errors='replace')}")
    return result.stdout


def find(kind: str, tree: Any) -> Iterator[Any]:
    """Yield the content of each node of `kind`, such as "Math", in pandoc's `tree`."""
    if isinstance(tree, dict) and tree.get("t") == kind:
        yield tree["c"]
    elif isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from find(kind, branch)


def pdf(source: str, files: Mapping[str, bytes] | None = None) -> bytes:
    """Typeset `source`, which may use `files`, such as pictures, by their names."""
    with compiler(source, files) as document:
        return document.compile(format="pdf")


@contextmanager
def compiler(source: str, files: Mapping[str, bytes] | None = None) -> Iterator[Any]:
    """Lend Typst's compiler of `source`, for pictures of its pages or queries of its metadata."""
    with _folder({"main.typ": source.encode(), **(files or {})}) as folder:
        try:
            yield typst.Compiler(folder / "main.typ", root=folder, font_paths=_fonts())
        except RuntimeError as error:
            raise CourseError(f"Typst failed: {getattr(error, 'diagnostic', error)}") from None


@contextmanager
def _folder(files: Mapping[str, bytes]) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        yield Path(folder)


@cache
def _fonts() -> typst.Fonts:
    folders = [str(distribution(name).locate_file(path)) for name, path in FONT_FOLDERS.items()]
    return typst.Fonts(include_system_fonts=False, font_paths=folders)
