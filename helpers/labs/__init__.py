"""Live pictures with controls, made of models and plots. docs/labs.md shows how to write one."""
