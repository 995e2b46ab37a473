"""`course worksheet`: numbered papers, each with its own numbers, and their key.

`papers` draws the questions, and `printing` typesets them.
"""

from helpers.language import add_catalog

add_catalog(__file__)
