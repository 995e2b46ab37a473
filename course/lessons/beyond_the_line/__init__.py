"""Lesson 13 · Beyond the line"""

from helpers.language import add_catalog

add_catalog(__file__)
