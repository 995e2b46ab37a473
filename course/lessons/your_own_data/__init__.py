"""Lesson 11 · Your own data"""

from helpers.language import add_catalog

add_catalog(__file__)
