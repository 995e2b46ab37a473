"""What goes on which slide, and what into the notes. docs/slides.md has the rules."""

import ast
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from nbformat import NotebookNode

from course.cells import has_tag, parse
from course.slides.blocks import CONTROL, Block, Paragraph, bold, words
from course.slides.edits import name_after, published_sources
from course.slides.parts import MOST_ROWS, Part, markdown_of, parts_of, written
from course.translation.phrases import SLIDE_REFERENCE, SLIDE_TEXT
from course.typeset import read_markdown

SHOWN = ("slide", "subslide", "fragment", "-")
UNSPOKEN = ("heading", "figure", "source", "output", "question", "lost")  # what makes no note
PAUSE = re.compile(r"^\. \. \. *$", re.MULTILINE)


@dataclass
class Slide:
    """A heading of `level` and what stands under it. `notes` precede those of its blocks."""

    title: Paragraph
    level: int = 3
    is_authored: bool = False
    blocks: list[Block] = field(default_factory=list)
    notes: list[Block] = field(default_factory=list)
    spare: list[Block] = field(default_factory=list)  # for when it has nothing else to show


class Outline:
    """The `slides` of an executed `notebook` from `path`, and the `faults` to tell its author.

    If `full`, the cells' slide metadata is ignored.
    """

    def __init__(self, notebook: NotebookNode, path: Path, full: bool = False) -> None:
        self.slides = [Slide(bold(words(path.stem)), level=1)]
        self.faults: list[str] = []
        self._step, self._is_closed = 0, False
        cells = notebook.cells
        texts = ["" if full else str(cell.metadata.get(SLIDE_TEXT, "")) for cell in cells]
        originals = published_sources(cells, path.name)
        sources = [*map(markdown_of, cells), *map(_marked, texts), *originals]
        trees = read_markdown([CONTROL.sub("", source) for source in sources])
        self.parts = {c.id: parts_of(c, trees[n], path.parent) for n, c in enumerate(cells)}
        for cell, tree in zip(cells, trees[2 * len(cells) :], strict=True):
            if tree:
                name_after(self.parts[cell.id], parts_of(cell, tree, path.parent))
        for number, cell in enumerate(cells):
            kind, parts = "" if full else _slide_type(cell), self.parts[cell.id]
            if kind == "notes":
                self.slides[-1].notes += _notes(parts)
            elif kind != "skip" and texts[number]:
                script = list(written(trees[len(cells) + number], cell, path.parent))
                self._follow(script, cell, kind)
            elif kind in SHOWN:
                self._follow(_whole(cell, parts), cell, kind)
            elif kind != "skip":
                sets_exercise = any(has_tag(c, "exercise") for c in cells[number + 1 : number + 2])
                self._choose(parts, cell, sets_exercise)
        if self.slides[1:] and self.slides[1].level == 1 and not self.slides[0].blocks:
            self.slides[1].notes[:0] = self.slides[0].notes
            del self.slides[0]
        for slide, after in zip(self.slides, [*self.slides[1:], self.slides[0]], strict=True):
            is_idea = slide.level > 1 and after.level <= slide.level
            if is_idea and not slide.blocks and not slide.is_authored:
                slide.blocks = slide.spare or slide.notes[:1]

    def _follow(self, script: list[Part], cell: NotebookNode, kind: str) -> None:
        """Show `script`. The rest of each section that it draws on goes into the notes."""
        script = [found for part in script for found in self._resolved(part, cell)]
        opens = bool(script) and script[0].kind == "heading"
        self._is_closed = kind in ("slide", "subslide") and not opens
        if kind == "-" and opens:  # what precedes its heading explains the last slide
            script.insert(0, Part("notes", []))
        self._step += kind == "fragment"
        own, places = self.parts[cell.id], {}
        for part in script:
            if part.kind != "notes":
                self._show(part)
                self.slides[-1].is_authored = True
            elif part.section < 0:  # of another cell
                shown = [b for other in script if other.kind != "notes" for b in other.blocks]
                self.slides[-1].notes += [block for block in part.blocks if block not in shown]
            else:
                places[part.section, -1] = self.slides[-1]
            if not opens:
                places.setdefault((0, -1), self.slides[-1])
            for position in (n for n, other in enumerate(own) if other is part):
                places[part.section, position] = self.slides[-1]
        for position, part in enumerate(own):
            anchors = sorted(n for section, n in places if section == part.section)
            dangles = position + 1 in anchors and any(block.leads_in for block in part.blocks)
            if anchors and position not in anchors and not dangles:
                nearest = max((n for n in anchors if n < position), default=anchors[0])
                places[part.section, nearest].notes += _notes([part])

    def _resolved(self, part: Part, cell: NotebookNode) -> list[Part]:
        if part.kind != "reference":
            return [part]
        id, _, name = part.name.rpartition(".")
        kind = name.rstrip("0123456789")
        number = int(name.removeprefix(kind) or 1)
        parts = self.parts.get(id or cell.id, [])
        if kind == "pause":
            return [Part(kind, [])]
        if kind == "notes" and (section := [one for one in parts if one.section == number]):
            return [Part(kind, _notes(section), section=-1 if id else number)]
        if not (found := [other for other in parts if other.name == f"{kind}{number}"]):
            names = ", ".join(other.name for other in parts) or "nothing"
            self.faults.append(f"Cell {id or cell.id} has no {{{name}}} to show. It has {names}.")
        return found

    def _choose(self, parts: list[Part], cell: NotebookNode, sets_exercise: bool) -> None:
        """Show what suits a slide, of a cell that has no slide metadata."""
        statements = parse(cell).body
        defines = statements and all(isinstance(s, ast.FunctionDef) for s in statements)
        draws = any(part.kind == "figure" for part in parts)
        for part, after in zip(parts, [*parts[1:], None], strict=False):
            slide = self.slides[-1]
            is_task = sets_exercise and part.section == parts[-1].section
            prose = after if part.kind == "label" else part  # a label goes where its text does
            is_spoken = prose and prose.kind == "paragraph" and not prose.blocks[0].leads_in
            if part.kind == "source" and not (
                defines or any(b.leads_in for b in slide.blocks[-1:])
            ):
                slide.spare = part.blocks
            elif part.kind == "question":
                slide.blocks += part.blocks * (slide.level == 1 and not slide.blocks)
            elif (is_spoken and not is_task) or (
                part.kind == "output" and (draws or len(part.blocks[0].rows) > MOST_ROWS)
            ):
                (slide.blocks[-1] if slide.blocks else slide).notes += part.blocks
            else:
                if slide.is_authored and part.kind not in ("heading", "lost"):  # it is complete
                    covers = (one for one in reversed(self.slides) if one.level == 1)
                    self.slides.append(Slide(next(covers).title))
                self._is_closed |= self.slides[-1].level == 1
                self._show(part)
                self._is_closed = part.kind == "prompt" and not is_task  # the answer must wait

    def _show(self, part: Part) -> None:
        last = self.slides[-1]
        if part.kind == "heading":
            self.slides.append(Slide(part.blocks[0].rows[0][0], part.level))
        elif part.kind == "lost":
            address = part.blocks[0].rows[0][0]
            self.faults.append(f"{address} is left out: it is not a bitmap on this computer.")
        else:
            if self._is_closed and (last.blocks or last.level == 1):
                self.slides.append(Slide(last.title))
            self._step += part.kind == "pause"
            for block in part.blocks:
                self.slides[-1].blocks.append(replace(block, step=self._step, notes=[]))
                self._step += len(block.rows) * (block.kind == "equation" and len(block.rows) > 1)
        self._is_closed = False


def _slide_type(cell: NotebookNode) -> str:
    if has_tag(cell, "your-version") and SLIDE_TEXT in cell.metadata:
        return "notes"  # the lesson's version of the cell has made the slides
    slideshow = cell.metadata.get("slideshow")
    return slideshow.get("slide_type", "") if isinstance(slideshow, dict) else ""


def _marked(text: str) -> str:
    """Turn the references and pauses of a `slide_text` into comments, which pandoc leaves alone."""
    text = text.replace("\n##", "\n\n##")  # or a heading would belong to the list above it
    return SLIDE_REFERENCE.sub(r"\n<!--slide \1-->\n", PAUSE.sub("{pause}", text))


def _whole(cell: NotebookNode, parts: list[Part]) -> list[Part]:
    """Return all of a Markdown cell, or the best that a code cell has to show."""
    shown = [part for part in parts if part.kind not in ("question", "output", "source")]
    return shown or [part for part in parts if part.kind == "output"] or parts


def _notes(parts: list[Part]) -> list[Block]:
    return [block for part in parts if part.kind not in UNSPOKEN for block in part.blocks]
