"""Pictures of data and fitted models. Nothing here fits a model or imports a lab.

regions                   `plot_regions`, made of plane, best_view, areas, tracing, probability
boundary, cells           the line w·x + b = 0, and the regions between such lines
training, paths           `plot_loss` and `plot_paths`
plain                     a function or a list in place of a model
confusion                 the confusion matrix
theme, classes, view      colours and fonts; the look of a class; axes and their view
names, quick_text         a user's names made to fit, and text that is cheap to change
picture, palette          a figure as a notebook stores it
"""
