"""Lesson 03 · The perceptron"""

from helpers.language import add_catalog

add_catalog(__file__)
