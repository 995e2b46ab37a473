"""The algorithms, one a file, in the order of the course.

pca, naive_bayes, perceptron, adaline, logistic, softmax, one_vs_rest and pairwise are the models.
ADALINE, logistic and softmax regression all train in descent_loop, which descent drives. The other
files hold what the models share: input checks, bookkeeping and the order of the samples.
"""
