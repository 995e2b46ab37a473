"""Lesson 04 · Why the perceptron converges"""

from helpers.language import add_catalog

add_catalog(__file__)
