"""Pictures of data and fitted models. Nothing here fits a model or imports a lab.

Shared:

    theme, classes, view          colours and fonts; the look of a class; axes and their view
    names, numerals, quick_text   a user's names, numbers, and text that is cheap to change
    regions                       `plot_regions`, made of plane, areas, tracing and probability
    boundary                      the line w·x + b = 0
    training, paths               `plot_loss` and `plot_paths`
    confusion                     the confusion matrix
    diagram                       boxes, circles and arrows
    picture, palette, export      a figure as a notebook stores it, and as files

By lesson, with the other lessons that use a module in brackets:

    01  learning_map, projection
    02  densities (01, 03, 10), likelihood
    03  discriminant, perceptron (04), units (05, 06)
    04  convergence (03), margin
    05  descent
    06  logistic
    07  graphs, backward_pass
    08  softmax, digits
    09  committees, cells
    10  comparison (11)
    11  own_data
"""
