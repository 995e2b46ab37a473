"""A figure as a notebook stores it."""

from base64 import b64encode
from io import BytesIO

from matplotlib.figure import Figure
from PIL import Image

from helpers.plots import export
from helpers.plots.palette import with_palette

STORED_DPI = 120  # half as sharp again as it is shown, for dense screens


def picture(figure: Figure, name: str, caption: str) -> tuple[dict, dict]:
    """Return the display data and metadata of `figure`, with `caption` as its alt text."""
    if export.active:
        return export.active.lab_picture(figure, name, caption)
    export.fix_layout(figure, STORED_DPI)
    raw = BytesIO()
    figure.savefig(raw, format="png", dpi=STORED_DPI, pil_kwargs={"compress_level": 0})
    image = with_palette(Image.open(raw))
    png = BytesIO()
    image.save(png, format="png")
    data = {"image/png": b64encode(png.getvalue()).decode(), "text/plain": f"<{name}: {caption}>"}
    width = round(figure.get_figwidth() * figure.dpi)
    return data, {"image/png": {"alt": caption, "width": width}, "figure": name}
