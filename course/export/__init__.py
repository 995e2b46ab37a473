"""`course figures`.

In the command, `figures` gives each lesson an `order` and puts the results in a `gallery`. In the
lesson's kernel, `capture` makes the files, with `shape` for another size, and `inputs` notes what
the lesson reads.
"""
