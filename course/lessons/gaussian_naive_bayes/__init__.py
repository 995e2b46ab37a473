"""Lesson 02 · Gaussian naive Bayes"""

from helpers.language import add_catalog

add_catalog(__file__)
