"""One folder a lesson, named after its notebook: figures, labs, exercises and translation."""
