"""Which parts of an executed lesson go on slides, and which into the speaker's notes."""

import ast
import re
from base64 import b64decode
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import count, takewhile
from pathlib import Path
from urllib.parse import unquote

import lxml.html
from matplotlib.colors import to_hex
from nbformat import NotebookNode
from PIL import Image
from tqdm import tqdm

from course.cells import parse
from course.running import picture_in
from course.slides.blocks import Block, Code, Figure, Table, Text
from course.slides.formulas import typeset
from course.slides.markdown import HEADER, Reader, code
from course.slides.pandoc import find, read_markdown
from course.slides.text import Paragraph, Span

MOST_ROWS, MOST_COLUMNS = 16, 10  # of a printed result; a larger one goes into the notes
LEAD_IN = re.compile(r"((?![.?!][”)]? |。).)*[:：]")  # one sentence that ends in a colon
PROMPT = re.compile(".{2,18}[.:。：]")  # bold words that open a paragraph, such as "Try this."


@dataclass
class Idea:
    """A heading and what stands under it. `notes` are those that precede its first block."""

    title: Paragraph
    level: int
    blocks: list[Block] = field(default_factory=list)
    notes: list[Paragraph] = field(default_factory=list)
    code: Code | None = None  # its last code cell, for when it has nothing else to show

    def awaits_something(self) -> bool:
        """Tell whether the latest block is a lead-in."""
        return bool(self.blocks) and self.blocks[-1].leads_in

    def add(self, block: Block) -> None:
        """Add `block`. A lead-in that it would leave stranded goes into the notes."""
        if block.starts_slide and self.awaits_something():
            last = self.blocks.pop()
            assert isinstance(last, Text)
            block.notes[:0] = last.paragraphs + last.notes
        self.blocks.append(block)

    def note(self, paragraphs: list[Paragraph]) -> None:
        """Add to the notes of the latest block."""
        (self.blocks[-1] if self.blocks else self).notes += paragraphs


def outline(notebook: NotebookNode, path: Path) -> list[Idea]:
    """Return the ideas of `notebook`, which was read from `path`. The first is its title."""
    trees = read_markdown([_markdown(cell) for cell in notebook.cells])
    reader = Reader(typeset(trees, to_hex("ink")))
    ideas = [Idea(Paragraph([Span(path.stem)]), level=1)]
    for position, (cell, tree) in enumerate(zip(notebook.cells, trees, strict=True)):
        if cell.cell_type == "code":
            if not _is_exercise(cell):  # whose output holds the solution
                _add_outputs(ideas[-1], cell, [b for node in tree for b in reader.blocks(node)])
            ideas[-1].code = source = code(cell.source, highlight=True)
            if ideas[-1].awaits_something():
                ideas[-1].add(source)
            continue
        sets_exercise = any(map(_is_exercise, notebook.cells[position + 1 : position + 2]))
        last_heading = max((n for n, node in enumerate(tree) if node["t"] == "Header"), default=0)
        for number, node in enumerate(tree):
            if node["t"] == "Header" and node["c"][0] <= 3:
                ideas.append(Idea(reader.paragraph(node["c"][2]), node["c"][0]))
                continue
            for block in reader.blocks(node):
                _add(ideas[-1], block, node, sets_exercise and number >= last_heading)
            for _, alt, (address, _title) in find("Image", node):
                for figure in _image(address, reader.paragraph(alt), cell, path):
                    ideas[-1].add(figure)
    if len(ideas) > 1 and ideas[1].level == 1 and not ideas[0].blocks:
        ideas[1].notes[:0] = ideas.pop(0).notes
    return ideas


def _add(idea: Idea, block: Block, node: dict, sets_exercise: bool) -> None:
    if isinstance(block, Text) and node["t"] in ("Para", "Plain", "BlockQuote"):
        text = str(block.paragraphs[0])
        label = "".join(span.text for span in takewhile(_is_bold, block.paragraphs[0].spans))
        is_prompt = bool(PROMPT.fullmatch(label))
        block.leads_in = bool(LEAD_IN.fullmatch(text)) or (text == label and not block.panel)
        block.ends_slide = is_prompt and not block.leads_in and not sets_exercise  # no spoilers
        if not (block.panel or block.leads_in or is_prompt or sets_exercise):
            idea.note(block.paragraphs)
            return
    idea.add(block)


def _add_outputs(idea: Idea, cell: NotebookNode, shown: list[Block]) -> None:
    statements = parse(cell).body
    if statements and all(isinstance(statement, ast.FunctionDef) for statement in statements):
        shown = [code(cell.source, highlight=True)]
    draws = any(map(picture_in, cell.outputs))
    for output in cell.outputs:
        data = output.get("data", {})
        if picture := picture_in(output):
            caption = Paragraph([Span(picture.caption, color="muted")])
            for ending in (ending for ending in (".gif", ".png") if ending in picture.files):
                idea.add(Figure(picture.files[ending], caption))
        elif table := _table(data.get("text/html", "")):
            idea.add(table)
        elif "text/markdown" not in data and (text := output.get("text", data.get("text/plain"))):
            lines = text.rstrip().splitlines()
            results = "\n".join(line for line in lines if not line.startswith("✓"))
            if results and not draws and len(lines) <= MOST_ROWS and output.get("name") != "stderr":
                idea.add(code(results))
            idea.note([Paragraph([Span("\n".join(lines), code=True)])])
    for block in shown:
        block.starts_slide = block.ends_slide = isinstance(block, Code)
        idea.add(block)


def _is_bold(span: Span) -> bool:
    return span.bold


def _markdown(cell: NotebookNode) -> str:
    if cell.cell_type == "markdown":
        return cell.source
    shown = [output.get("data", {}).get("text/markdown", "") for output in cell.get("outputs", [])]
    return "\n\n".join(shown)


def _is_exercise(cell: NotebookNode) -> bool:
    return "exercise" in cell.metadata.get("tags", [])


def _table(html: str) -> Table | None:
    """Return the table that pandas wrote as `html`, if it is small enough for a slide."""
    if 'class="dataframe"' not in html:
        return None
    page = lxml.html.fromstring(html)
    grid: dict[tuple[int, int], str] = {}
    for row, cells in enumerate(page.iter("tr")):
        for cell in cells:
            column = next(n for n in count() if (row, n) not in grid)
            for down in range(int(cell.get("rowspan", 1))):
                for across in range(int(cell.get("colspan", 1))):
                    grid[row + down, column + across] = ""
            grid[row, column] = cell.text_content()
    height, width = (index + 1 for index in max(grid, default=(MOST_ROWS, 0)))
    if height > MOST_ROWS or width > MOST_COLUMNS:
        return None
    rows = [[grid.get((row, column), "") for column in range(width)] for row in range(height)]
    if len(page.xpath("//thead/tr")) == 2 and not any(rows[1][1:]):  # the name of the index
        rows[0][0] = rows.pop(1)[0]
    header = [Paragraph([replace(HEADER, text=text)]) for text in rows[0]]
    return Table([header] + [[Paragraph([Span(text)]) for text in row] for row in rows[1:]])


def _image(address: str, caption: Paragraph, cell: NotebookNode, path: Path) -> Iterator[Figure]:
    """Yield the picture that a Markdown cell shows, from an attachment or a file."""
    attached = cell.get("attachments", {}).get(unquote(address.removeprefix("attachment:")), {})
    source = next((BytesIO(b64decode(data)) for data in attached.values()), None)
    png = BytesIO()
    try:
        Image.open(source or path.parent / unquote(address)).convert("RGBA").save(png, "png")
    except OSError:
        tqdm.write(f"{path.stem}: {address[:80]} is left out: it is not a bitmap on this computer.")
    else:
        yield Figure(png.getvalue(), caption)
