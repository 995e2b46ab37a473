"""The `course` command: open the lessons, run them, and export their figures and slides."""
