"""Live pictures with controls, made of models and plots. docs/labs.md shows how to write one.

lab        `Lab`: a figure, its controls and its update function
controls   sliders, steppers, menus and checkboxes
canvas     redraws only what has changed
panel      the widgets of a lab that is on show
explore    `explore`: a lab for any classifier
"""
