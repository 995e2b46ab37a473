"""What every notebook calls: set up, show a named figure, show a rule's source, confirm a claim."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import display

from helpers.language import _, use_language
from helpers.plots import picture
from helpers.plots.theme import use_theme


def start_lesson(language: str = "en") -> None:
    """Set the language and the theme, and print numbers rounded."""
    use_language(language)
    plt.close(plt.figure())  # Jupyter's backend brings a style of its own when it first loads
    use_theme(picture.camera.theme)
    np.set_printoptions(precision=3, suppress=True, legacy="1.25")
    pd.set_option("display.precision", 3)


def show(name: str, caption: str) -> None:
    """Show the current figure under a name that `course figures` uses for its files.

    Parameters
    ----------
    name : str
        Lower-case words joined by hyphens, unique in the course, such as "adaline-gd-vs-sgd".
    caption : str
        One sentence on what is drawn: the alt text, and the caption on slides.
    """
    figure = plt.gcf()
    data, metadata = picture.camera.picture(figure, name, caption)
    plt.close(figure)
    display(data, metadata=metadata, raw=True)


def show_animation(
    name: str, caption: str, draw: Callable[[Any], object], frames: Sequence
) -> None:
    """Show the last frame of an animation; `course figures` writes all of it.

    `draw(frame)` makes a new figure for one item of `frames`.
    """
    data, metadata = picture.camera.animation(name, caption, draw, frames)
    display(data, metadata=metadata, raw=True)


def show_source(*functions: Callable) -> None:
    """Show the code that really runs when `functions` are called. It runs in a cell too."""
    code = "\n\n".join(source_of(function) for function in functions)
    display({"text/markdown": f"```python\n{code}```", "text/plain": code}, raw=True)


def source_of(function: Callable) -> str:
    """Return the source of `function` from `def` on, without its docstring and type hints."""
    source = textwrap.dedent(inspect.getsource(function))
    definition = ast.parse(source).body[0]
    if not isinstance(definition, ast.FunctionDef):
        return source
    for node in ast.walk(definition.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    first = definition.body[0]
    start = first.end_lineno if ast.get_docstring(definition) else first.lineno - 1
    body = "".join(source.splitlines(keepends=True)[start:])
    return f"def {definition.name}({ast.unparse(definition.args)}):\n{body}"


def confirm(claim: str, left: Any, right: Any, *, tolerance: float = 1e-6) -> None:
    """Print whether two results agree: formulas exactly, by SymPy, and numbers within `tolerance`.

    Examples
    --------
    >>> confirm("a third, three times, is one", 3 * (1 / 3), 1)
    ✓ a third, three times, is one
    >>> confirm("pi is three", np.pi, 3)
    ✗ not confirmed: pi is three
    """
    if not _comparable(left, right):
        agree = False
    elif hasattr(left, "free_symbols") or hasattr(right, "free_symbols"):
        import sympy  # slow to import, and not every lesson needs it

        differences = sympy.sympify(sympy.flatten([left - right]))
        # Expanding over a common denominator settles most claims, far sooner than simplify.
        agree = all(
            entry.as_numer_denom()[0].expand() == 0 or sympy.simplify(entry) == 0
            for entry in differences
        )
    else:
        agree = np.allclose(left, right, rtol=tolerance, atol=tolerance)
    print(f"✓ {claim}" if agree else _("✗ not confirmed: {claim}").format(claim=claim))


def _comparable(left: Any, right: Any) -> bool:
    """Refuse nothing at all, and shapes that NumPy would stretch: only a number or a row may be."""
    short, long = sorted((np.shape(left), np.shape(right)), key=len)
    return 0 not in short + long and (short in ((), long) or (1, *short) == long)
