"""What makes a course of `helpers`: the material of each lesson, and the `course` command."""

from helpers.language import add_catalog

add_catalog(__file__)
