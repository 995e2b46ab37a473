"""Lesson 06 · Logistic regression"""

from helpers.language import add_catalog

add_catalog(__file__)
