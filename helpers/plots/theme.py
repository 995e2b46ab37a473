"""The look of every figure, in three variants: slides, dark slides and greyscale print.

Drawing code never spells out a colour. It uses these names, which Matplotlib looks up in the theme:

    "ink", "muted", "faint", "paper"   text and main lines, down to the background
    "accent"                           the one thing to look at
    "good", "bad"                      right and wrong
    "class0" to "class11"              the classes; see `helpers.plots.classes`
    "C0" to "C4"                       curves that are not classes, each with its own dashes
"""

from functools import cache
from importlib.metadata import distribution

import matplotlib as mpl
import numpy as np
from cycler import cycler
from matplotlib.colors import Colormap, LinearSegmentedColormap, get_named_colors_mapping, to_rgb
from matplotlib.font_manager import fontManager
from matplotlib.typing import ColorType

from helpers import language

ROLES = ("ink", "muted", "faint", "paper", "accent", "good", "bad")
# For each theme: the roles above, the classes (Okabe and Ito's palette, extended), the curves.
PALETTES = {
    "slides": (
        "#1c2330 #5f6877 #d5d9e0 #ffffff #b0207a #00795a #c62828",
        "#0065a8 #eda000 #009e73 #cc79a7 #d55e00 #56b4e9 "
        "#5b3a9e #8c613c #9aa61a #444444 #8f1243 #22d0c0",
        "#4b3a9e #d55e00 #00858f #b0207a #5f6877",
    ),
    "dark": (
        "#f0f2f5 #a9b2c0 #414956 #161a22 #ff7ac6 #4fd6a5 #ff7b72",
        "#3d9ce0 #ffc247 #25c496 #e79cc6 #ff7f33 #a8e0ff "
        "#a98bf0 #c0946a #ccd93d #c4c4c4 #f0507e #5cf2e4",
        "#b3a3ff #ff9552 #4fd0d8 #ff7ac6 #a9b2c0",
    ),
    "print": (
        "#000000 #555555 #d4d4d4 #ffffff #000000 #444444 #000000",
        "#101010 #b0b0b0 #606060 #888888 #383838 #c8c8c8 "
        "#242424 #9c9c9c #4c4c4c #747474 #000000 #bcbcbc",
        "#000000 #707070 #303030 #909090 #505050",
    ),
}
DASHES = ("-", "--", "-.", ":", (0, (6, 1.5, 1, 1.5, 1, 1.5)))
JAPANESE_FONT = "IPAexGothic"

# Sized so that a figure filling a 16:9 slide has no text under 15 points.
LAYOUT = {
    "figure.figsize": (10, 5.2),
    "figure.dpi": 80,
    "figure.constrained_layout.use": True,
    "figure.titlesize": 16,
    "font.size": 15,
    "axes.titlesize": 16,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "xtick.labelsize": 13,
    "ytick.labelsize": 13,
    "legend.fontsize": 14,
    "legend.frameon": False,
    "legend.handletextpad": 0.4,
    "legend.columnspacing": 1.2,
    "lines.linewidth": 2.4,
    "lines.markersize": 7.5,
}


def use_theme(name: str = "slides") -> None:
    """Draw all later figures in the theme "slides", "dark" or "print"."""
    if name not in PALETTES:
        raise ValueError(f"There is no theme {name!r}. Choose one of {', '.join(PALETTES)}.")
    _add_japanese_font()
    color = _name_colors(name)
    backgrounds = ("figure.facecolor", "axes.facecolor", "savefig.facecolor")
    texts = ("text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor")
    frames = ("axes.edgecolor", "xtick.color", "ytick.color")
    fonts = ["DejaVu Sans", JAPANESE_FONT]
    settings: dict = {
        **LAYOUT,
        # Text that holds mathematics is set in the first font alone.
        "font.family": fonts[::-1] if language.current == "ja" else fonts,
        **dict.fromkeys(backgrounds, color["paper"]),
        **dict.fromkeys(texts, color["ink"]),
        **dict.fromkeys(frames, color["muted"]),
        "grid.color": color["faint"],
        "axes.prop_cycle": cycler(color=PALETTES[name][2].split(), linestyle=DASHES),
    }
    mpl.rcParams.update(settings)


def ensure_theme() -> None:
    """Give a program that keeps its own style the colour names, and a fallback for Japanese."""
    if "ink" not in get_named_colors_mapping():
        _name_colors("slides")
        _add_japanese_font()
        mpl.rcParams["font.family"] = [*mpl.rcParams["font.family"], JAPANESE_FONT]


def pale(color: ColorType, strength: float = 0.22) -> tuple[float, float, float]:
    """Mix `color` into the background: 0 gives the background and 1 the colour itself."""
    ensure_theme()
    red, green, blue = strength * np.array(to_rgb(color)) + (1 - strength) * np.array(
        to_rgb("paper")
    )
    return red, green, blue


def shades(*colors: ColorType) -> Colormap:
    """Make a colour map of theme colours, such as `shades("paper", "class0")`."""
    ensure_theme()
    return LinearSegmentedColormap.from_list("shades", [to_rgb(color) for color in colors])


def plain(text: object) -> str:
    """Escape a user's label or column name, so that a $ in it is not read as mathematics."""
    return str(text).replace("$", r"\$")


def _name_colors(theme: str) -> dict[str, str]:
    roles, classes, _curves = PALETTES[theme]
    colors = dict(zip(ROLES, roles.split(), strict=True))
    colors |= {f"class{index}": color for index, color in enumerate(classes.split())}
    for name, color in colors.items():
        get_named_colors_mapping()[name] = color  # unlike update(), this clears Matplotlib's cache
    return colors


@cache
def _add_japanese_font() -> None:
    # Importing matplotlib_fontja would replace the user's font; only its font file is wanted.
    font = distribution("matplotlib-fontja").locate_file("matplotlib_fontja/fonts/ipaexg.ttf")
    fontManager.addfont(str(font))
