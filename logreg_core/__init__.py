"""Logistic regression in NumPy. Loose files are the maths; folders are classroom equipment."""

from .inference import confidence_interval, p_values, standard_errors
from .model import add_intercept, gradient, hessian, loss, predict_proba, sigmoid
from .multiclass import SOFTMAX, one_hot, softmax, softmax_gradient, softmax_hessian, softmax_loss
from .penalty import penalised
from .scaling import Scaling, standardise
from .solvers import LOGISTIC, Objective, gradient_descent, newton
from .trace import Trace

__all__ = [
    "LOGISTIC",
    "SOFTMAX",
    "Objective",
    "Scaling",
    "Trace",
    "add_intercept",
    "confidence_interval",
    "gradient",
    "gradient_descent",
    "hessian",
    "loss",
    "newton",
    "one_hot",
    "p_values",
    "penalised",
    "predict_proba",
    "sigmoid",
    "softmax",
    "softmax_gradient",
    "softmax_hessian",
    "softmax_loss",
    "standard_errors",
    "standardise",
]
