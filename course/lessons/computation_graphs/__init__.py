"""Lesson 07 · Computation graphs"""

from helpers.language import add_catalog

add_catalog(__file__)
