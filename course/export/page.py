"""Saving a part of a figure's plane so that the file has an exact size in inches."""

import re
from io import BytesIO
from typing import Any, NamedTuple
from unittest.mock import patch

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

# Hinted letters change their width with the resolution, and might outgrow their places.
UNHINTED = mpl.rc_context({"text.hinting": "no_hinting"})


class Page(NamedTuple):
    """`box` is in the figure's inches, and is `zoom` times the size of the page."""

    box: Bbox
    zoom: float
    complaint: str = ""  # what cannot be read

    @UNHINTED
    def saved(self, figure: Figure, suffix: str, dpi: float, **options: Any) -> bytes:
        """Return the file. Matplotlib can scale only a bitmap, so the others are scaled here."""
        file, inches = BytesIO(), np.divide(self.box.size, self.zoom)
        options |= {"format": suffix, "bbox_inches": self.box, "dpi": dpi / self.zoom}
        if suffix == "pdf":
            with self._scaling_pdf():
                figure.savefig(file, **options)
        elif suffix == "png":
            pixels = (inches * dpi).round() + 0.01  # Matplotlib rounds down
            options["bbox_inches"] = Bbox([self.box.min, self.box.min + pixels / options["dpi"]])
            options["pil_kwargs"] = options.get("pil_kwargs", {}) | {"dpi": (dpi, dpi)}
            figure.savefig(file, **options)
        else:
            figure.savefig(file, **options)
            points = b'width="%gpt" height="%gpt"' % tuple(72 * inches)
            return re.sub(rb'width="\S+pt" height="\S+pt"', points, file.getvalue(), count=1)
        return file.getvalue()

    def _scaling_pdf(self) -> Any:
        from matplotlib.backends.backend_pdf import Op, PdfFile  # slow to import

        new_page, scale = PdfFile.newPage, 1 / self.zoom

        def scaled_page(pdf: Any, width: float, height: float) -> None:
            new_page(pdf, width * scale, height * scale)
            pdf.output(scale, 0, 0, scale, 0, 0, Op.concat_matrix)
            pdf.width, pdf.height = width, height  # markers beyond these are left out

        return patch.object(PdfFile, "newPage", scaled_page)
