"""Lesson 14 · From one unit to a network"""

from helpers.language import add_catalog

add_catalog(__file__)
