"""Lesson 01 · Data and PCA"""

from helpers.language import add_catalog

add_catalog(__file__)
