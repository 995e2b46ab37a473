"""A user's own table: reading it, and preparing it for the models."""

from helpers.tables.reading import read_table

__all__ = ["read_table"]
