"""One module a command: `add_options` declares its options, and `run` carries it out.

`run` imports what it needs, so that `course --help` is instant.
"""
