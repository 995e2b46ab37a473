"""Lesson 05 · ADALINE: gradient descent, batch and stochastic"""

from helpers.language import add_catalog

add_catalog(__file__)
