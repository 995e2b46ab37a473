"""The algorithms, plots and labs behind the lessons of Drawing the Line."""

import lazy_loader

# The public names are listed in __init__.pyi. Each loads on first use, so `course` starts at once.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
