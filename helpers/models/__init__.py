"""The algorithms, one a file. Each file opens with its rule, which is the code that `fit` runs.

In the order of the course: pca, naive_bayes, perceptron, adaline, logistic, graph, softmax,
one_vs_rest and pairwise. `learner` makes a classifier of a rule of your own.

`_plumbing` checks input, orders the samples, keeps records and stops. You need never open it.
"""
