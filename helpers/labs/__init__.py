"""Live pictures with controls, made of models and plots. docs/labs.md shows how to write one.

lab        `Lab`: a figure, its controls and its update function
controls   sliders, steppers, menus, checkboxes and points
handles    what a reader drags in the picture: handles and samples
moves      what a reader's move does to those
canvas     redraws only what has changed
panel      the widget of a lab that is on show; view.js is its half in the browser
saving     makes Jupyter save a lab as its still picture
explore    `explore`: a lab for any classifier
"""
