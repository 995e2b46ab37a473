"""All that a rule knows nothing of.

classifier, checks, committee   labels, input and scikit-learn's conventions
linear, history                 what a model with weights keeps
driver, visits, prefetch        feeding the samples to a rule, epoch after epoch
corrections                     when the perceptron stops, and its pocket
descent, monitor, curvature     choosing the step, and noticing convergence or divergence
newton                          how "auto" reaches the minimum of a loss in a few epochs
own_rule, own_step              running a student's step, and checking what it does
units, moments, blocks          standardising, and working through a long table in parts
"""
