"""The primer: the mathematics that the lessons rely on."""

from helpers.language import add_catalog

add_catalog(__file__)
