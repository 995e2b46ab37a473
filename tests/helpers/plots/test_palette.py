import numpy as np
from PIL import Image

from helpers.plots.palette import with_palette


def test_pale_areas_keep_their_colours_beside_a_thousand_others():
    pixels = np.full((90, 90, 3), 255, dtype=np.uint8)
    pixels[:30], pixels[30:50] = (243, 247, 250), (243, 250, 247)
    pixels[70:] = np.random.default_rng(0).integers(256, size=(20, 90, 3))
    reduced = with_palette(Image.fromarray(pixels))
    result = np.asarray(reduced.convert("RGB"), dtype=int)
    assert reduced.mode == "P"
    np.testing.assert_array_equal(result[:70], pixels[:70])
    assert np.abs(result - pixels)[70:].mean() < 20
