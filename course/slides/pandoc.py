"""Pandoc, which reads the Markdown and translates the TeX. Its syntax trees are plain JSON."""

import json
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pypandoc

from course.errors import CourseError

# Markdown as Jupyter reads it. Pandoc's CommonMark would take "+ b" in an equation for a list.
MARKDOWN = (
    "markdown_strict+tex_math_dollars+pipe_tables+backtick_code_blocks+fenced_code_blocks"
    "+startnum+strikeout+intraword_underscores+lists_without_preceding_blankline"
    "+all_symbols_escapable+escaped_line_breaks+space_in_atx_header+east_asian_line_breaks+smart"
)
DIVIDER = "<!-- next -->"


def convert(texts: Sequence[str], reader: str, writer: str) -> bytes:
    """Convert `texts` as one document. Each is read alone, so a fault in one spoils no other."""
    with TemporaryDirectory() as folder:
        names = [f"{number}.txt" for number in range(len(texts))]
        for name, text in zip(names, texts, strict=True):
            Path(folder, name).write_text(text, encoding="utf-8")
        options = ["--from", reader, "--to", writer, "--output=-", "--file-scope", "--wrap=none"]
        result = subprocess.run(
            [pypandoc.get_pandoc_path(), *options, *names],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    if result.returncode:
        raise CourseError(f"pandoc failed: {result.stderr.decode(errors='replace')}")
    return result.stdout


def read_markdown(texts: Sequence[str]) -> list[list[dict]]:
    """Return the blocks of each of `texts`."""
    documents: list[list[dict]] = []
    tree = json.loads(convert([f"{DIVIDER}\n\n{text}" for text in texts], MARKDOWN, "json"))
    for block in tree["blocks"]:
        if block["t"] == "RawBlock" and block["c"][1].strip() == DIVIDER:
            documents.append([])
        else:
            documents[-1].append(block)
    return documents


def find(kind: str, tree: Any) -> Iterator[Any]:
    """Yield the content of each node of `kind`, such as "Math", in `tree`."""
    if isinstance(tree, dict) and tree.get("t") == kind:
        yield tree["c"]
    elif isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from find(kind, branch)
