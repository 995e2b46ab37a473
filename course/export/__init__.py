"""`course figures`: `figures` runs in the command, and `capture` in the kernel of a lesson."""
