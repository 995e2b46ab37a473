"""Lesson 09 · One-vs-rest and pairwise"""

from helpers.language import add_catalog

add_catalog(__file__)
