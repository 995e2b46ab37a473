"""Merge what a student and the lesson have each changed within one cell."""

import ast
from collections.abc import Mapping

from nbformat import NotebookNode, from_dict

from course.cells import has_tag, syntax, values_in, with_values
from course.copies.stamp import Mark

UNTYPED = {"slide_type": ""}  # JupyterLab writes this when a cell is merely inspected


def merged_source(base: Mark, mine: NotebookNode, new: NotebookNode) -> tuple[str, bool]:
    """Return the source that is to run, and whether it holds all that the student wrote.

    Only parameters and answers are mixed. Elsewhere a mixture might say or do what neither meant.
    """
    if mine.cell_type != "code" or new.cell_type != "code":
        return new.source, False
    if has_tag(new, "parameters"):
        return _merged_parameters(base.get("source", new.source), mine.source, new.source)
    if "source" in base and (lines := _merged_lines(base["source"], mine.source, new.source)):
        return lines, True
    return new.source, False


def merged_metadata(base: Mapping, mine: Mapping, new: Mapping) -> NotebookNode:
    """Return the lesson's metadata with the student's changes. Tags are merged one by one."""
    merged = {}
    if mine.get("slideshow") == UNTYPED and "slideshow" not in base and "slideshow" in new:
        mine = {key: value for key, value in mine.items() if key != "slideshow"}
    for key in [*new, *mine]:
        source = new if mine.get(key) == base.get(key) else mine
        if key in source:
            merged[key] = source[key]
    was, has, wants = (metadata.get("tags", []) for metadata in (base, mine, new))
    if was != has and was != wants:
        merged["tags"] = [
            tag
            for tag in dict.fromkeys(wants + has)
            if tag not in was or (tag in has and tag in wants)
        ]
    return from_dict(merged)


def _merged_parameters(base: str, mine: str, new: str) -> tuple[str, bool]:
    defaults = values_in(base)
    chosen = {name: value for name, value in values_in(mine).items() if defaults.get(name) != value}
    # With the values put back, what is left are the student's comments and further lines.
    if rest := _merged_lines(base, with_values(mine, defaults), new):
        source = with_values(rest, chosen)
        return source, chosen.keys() <= values_in(source).keys()
    safe = {name: value for name, value in chosen.items() if _stands_alone(value)}
    known = defaults | values_in(new)
    own = "".join(f"\n{name} = {value}" for name, value in safe.items() if name not in known)
    return with_values(new, safe) + own, False


def _stands_alone(value: str) -> bool:
    return not any(isinstance(node, ast.Name) for node in ast.walk(syntax(value)))


def _merged_lines(base: str, mine: str, new: str) -> str | None:
    """Return code with the changes of both sides, or None if they collide."""
    from nbdime.merging.decisions import apply_decisions  # seldom needed
    from nbdime.merging.generic import decide_merge

    versions = [{"source": source.rstrip() + "\n"} for source in (base, mine, new)]
    decisions = decide_merge(*versions)
    merged = apply_decisions(versions[0], decisions)["source"].rstrip()
    collides = any(decision.conflict for decision in decisions)
    return None if collides or (syntax(mine).body and not syntax(merged).body) else merged
