"""Lesson 08 · Softmax regression"""

from helpers.language import add_catalog

add_catalog(__file__)
