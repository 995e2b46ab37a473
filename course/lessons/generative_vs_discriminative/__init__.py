"""Lesson 10 · Generative or discriminative?"""

from helpers.language import add_catalog

add_catalog(__file__)
