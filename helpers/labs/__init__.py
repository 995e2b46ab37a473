"""Live pictures with controls, made of models and plots. docs/labs.md shows how to write one.

Shared:

    lab        `Lab`: a figure, its controls and its update function
    controls   sliders, steppers, menus and checkboxes
    canvas     redraws only what has changed
    panel      the widgets of a lab that is on show
    explore    `explore`: a lab for any classifier

By lesson:

    01  projection
    02  likelihood, priors
    03  perceptron
    04  margin
    05  descent
    06  logistic
    07  graphs
    08  softmax
    09  committees
    10  growth
"""
