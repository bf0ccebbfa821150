"""Explain an exception in a student's terms."""

import inspect
import re

from ..attempt import Attempt

# Patterns for "TypeName: message", and what each usually means in this course. First match wins.
CAUSES = {
    r"^EndlessLoop": "Your function seems never to finish, so the checker stopped it. Make sure "
    "that something in the loop changes what its condition tests, such as a step counter.",
    r"^RecursionError": "Your function keeps calling itself. To use the library's function of the "
    "same name, put `core.` in front.",
    r"NoneType|ellipsis": "A value on this line is `None` or `...`. Either a blank is still to be "
    "filled in, or it came from a function that returns nothing.",
    r"converted to Python scalars|must be real number": "This line works for a single number only, "
    "but was given a whole array. `math.exp`, `math.log`, `float` and `int` take one number; "
    "`np.exp`, `np.log` and `.astype` work on every entry.",
    r"truth value of an array": "This line works for a single number only: `if`, `and`, `or`, "
    "`max` and `min` need one True or False, and comparing an array gives many. Use `np.where`, "
    "`np.maximum`, `&` and `|` entry by entry, or `np.all` for one verdict. Beside `&` or `|`, "
    "each comparison needs its own brackets: `(a == 1) & (b == 0)`.",
    r"bitwise_xor|for \^": "In Python `^` is exclusive or. A power is written `**`.",
    r"ufunc '(bitwise_|invert)|for [&|]": "`&`, `|` and `~` need booleans, and bind more tightly "
    "than a comparison. Put each comparison in brackets: `(a == 1) & (b == 0)`.",
    r"boolean (subtract|negative)": "NumPy will not subtract or negate booleans. Convert them with "
    "`.astype(int)` first.",
    r"matmul: .* enough dimensions": "`@` needs an array on each side, and one side here is a "
    "single number. Multiply by a number with `*`.",
    r"matmul|not aligned|^ValueError: solve": "The shapes in this matrix product do not fit: the "
    "last length on the left must equal the first on the right. Look for a missing or extra "
    "transpose (`.T`), factors in the wrong order, or a slice that dropped an entry.",
    r"broadcast together with shapes \(\d+,\) \(\d+,\)": "This line combines two flat arrays of "
    "different lengths, which cannot broadcast. One may be counting rows and the other "
    "coefficients, or only one may include the intercept: `beta[1:]` is the slopes alone. Or a "
    "size is typed in as a number, where it should come from an argument, as `len(beta)` does.",
    r"could not broadcast input": "The values on this line do not fit the place where you store "
    "them, and cannot broadcast to it. Take that array's size from the arguments.",
    r"broadcast": "The shapes on this line do not broadcast. `*`, `/`, `+` and `-` work entry by "
    "entry and line up the last axes. A matrix product needs `@`, and one number for each row "
    "needs `[:, None]` or `keepdims=True`.",
    r"same number of dimensions|must match exactly|same shape": "The arrays being joined do not "
    "fit together. `np.column_stack` puts flat arrays and tables side by side, if all have the "
    "same number of rows.",
    r"Cannot interpret .* as a data type": "A shape is one argument, so it needs its own brackets: "
    "`np.ones((rows, columns))`.",
    r"takes 1 positional argument but": "A function on this line takes one argument only, and is "
    "given more. A function `f` that is passed to you is called as `f(beta)`.",
    r"only integer scalar arrays|positional arguments? but": "A function on this line has been "
    "given its arguments in a form that it does not take. Those that join arrays want one list, "
    "as in `np.column_stack([a, b])`.",
    r"required positional argument": "A call on this line leaves out an argument.",
    r"not callable": "Something on this line is called like a function but is not one. A product "
    "needs its `*`, as in `p * (1 - p)`; an index needs square brackets; `.shape`, `.size` and "
    "`.T` take none; and a variable can hide a function of the same name.",
    r"'(builtin_function_or_method|method|function)'": "A function on this line is used without "
    "being called. Add its brackets, as in `y.mean()`.",
    r"^(NameError|UnboundLocalError)": "This line uses a name that has no value yet. Check its "
    "spelling against your parameters, and that it is set or imported first. NumPy's functions "
    "need `np.` in front.",
    r"module 'numpy' has no attribute 'ln'": "NumPy's natural logarithm is `np.log`.",
    r"module 'logreg_core' has no attribute": "`core` has no function of that name. If it was an "
    "earlier exercise, write its formula out here.",
    r"^AttributeError": "This line asks for a method or attribute that the object does not have. "
    "The inputs are NumPy arrays and plain numbers, not lists or DataFrames.",
    r"'list'|multiply sequence|concatenate list": "This line does arithmetic on a Python list. "
    "Turn it into an array with `np.array` first.",
    r"must be of integer|valid indices|interpreted as an integer": "An index or a count on this "
    "line is not a whole number.",
    r"not iterable|has no len|not subscriptable|scalar variable": "This line treats a single "
    "number as a sequence. To repeat something n times, loop over `range(n)`.",
    r"^(IndexError|AxisError)|values to unpack|cannot reshape": "This line assumes a size or an "
    "axis that the array does not have. Indices start at 0, `shape[0]` counts rows and `shape[1]` "
    "counts columns. Take sizes from the arguments, not from one data set.",
    r"Cannot cast ufunc": "An in-place operation on this line puts fractions into an array of "
    "whole numbers. Start from an array of floats.",
    r"^LinAlgError": "The matrix on this line cannot be inverted. It should be the Hessian, which "
    "is square, with a row and a column for each coefficient.",
    r"^ZeroDivisionError": "This line divides by zero.",
    r"math domain|expected a positive": "This line takes the logarithm or the root of a number "
    "that is not positive.",
    r"^NotImplementedError": "A `raise NotImplementedError` is still in your code.",
}


def wrong_signature(attempt: Attempt) -> list[str]:
    wanted = attempt.exercise.parameters
    signature = inspect.signature(attempt.function)
    header = f"`{attempt.exercise.name}({', '.join(wanted)})`"
    try:
        signature.bind(*attempt.example.case)
    except TypeError:
        return [f"Your parameters do not fit {header}. Keep the stub's `def` line, with defaults."]
    names = list(signature.parameters)
    if names != wanted and sorted(names) == sorted(wanted):
        return [f"Your parameters are in the wrong order. The course calls {header}."]
    return []


def crash(attempt: Attempt) -> list[str]:
    if (error := attempt.example.error) is None:
        return []
    text = f"{type(error).__name__}: {error}"
    causes = (cause for pattern, cause in CAUSES.items() if re.search(pattern, text))
    return [next(causes, "Your code raised an error that the checker does not recognise.")]
