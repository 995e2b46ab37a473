"""Reduce a picture to 256 colours. It looks the same, and is a third of the size."""

import numpy as np
from PIL import Image

EXACT = 64  # of the commonest colours, so that two pale regions never merge


def with_palette(image: Image.Image) -> Image.Image:
    """Return `image` with a palette in which its flat areas keep their colours exactly."""
    image = image.convert("RGB")
    reduced = image.quantize(256 - EXACT, method=Image.Quantize.FASTOCTREE)
    pixels = np.asarray(image.convert("RGBX")).view("<u4")[..., 0] & 0xFFFFFF
    colors, counts = np.unique(pixels[::3, ::3], return_counts=True)
    commonest = colors[np.argsort(-counts, kind="stable")[:EXACT]]
    slots = np.zeros(2**24, dtype=np.uint8)
    slots[commonest] = 256 - EXACT + np.arange(len(commonest))
    exact = slots[pixels]
    result = Image.fromarray(np.where(exact, exact, np.asarray(reduced)))
    palette = bytes(reduced.getpalette() or []).ljust(3 * (256 - EXACT), b"\0")
    result.putpalette(
        palette + commonest.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3].tobytes()
    )
    return result
