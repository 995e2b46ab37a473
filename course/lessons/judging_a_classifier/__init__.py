"""Lesson 12 · Judging a classifier"""

from helpers.language import add_catalog

add_catalog(__file__)
