"""Show functions from their source, so that no code is pasted into a notebook or a solution."""

import ast
import html
import inspect
import re
import textwrap

import logreg_core as core

from .record import Function

# Mid-tones, which can be read on both the light and the dark theme.
COLOURS = {"Keyword": "#2B7BC4", "Comment": "#7A7A7A", "String": "#1E8A62", "Number": "#C4590F"}


class Source(str):
    """Python code, which displays itself highlighted in Jupyter and plain elsewhere."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        from pygments.lexers.python import PythonLexer  # slow to import, and needed only here

        parts = []
        for kind, text in PythonLexer(ensurenl=False).get_tokens(self):
            colour = next((COLOURS[name] for name in kind if name in COLOURS), None)
            text = html.escape(text)
            parts.append(f'<span style="color: {colour}">{text}</span>' if colour else text)
        return (
            f'<pre style="margin: 6px 0; white-space: pre; overflow-x: auto">{"".join(parts)}</pre>'
        )


def show_source(*functions: Function) -> Source:
    """The source of each function, as it stands in its file."""
    return Source("\n\n\n".join(map(source_of, functions)))


def solution_of(reference: Function) -> Source:
    """The reference and the private functions that it needs, ready to paste into a notebook."""
    code = "\n\n\n".join(map(as_a_student_writes, [*helpers_of(reference), reference]))
    # Inside the package it is `sigmoid(z)`; in a notebook, `core.sigmoid(z)`.
    return Source(re.sub(rf"(?<![\w.])(?<!def )({'|'.join(core.__all__)})\(", r"core.\1(", code))


def source_of(function: Function) -> str:
    return textwrap.dedent(inspect.getsource(function)).rstrip()


def helpers_of(function: Function) -> list[Function]:
    """What it calls from its own file, apart from what `logreg_core` exports."""
    return [
        each
        for name in function.__code__.co_names
        if inspect.isfunction(each := function.__globals__.get(name))
        and each.__module__ == function.__module__
        and name not in core.__all__
    ]


def as_a_student_writes(function: Function) -> str:
    """The source without type annotations, or the statements that only check the input."""
    source = source_of(function)
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    for parameter in definition.args.args:
        parameter.annotation = None
    lines = dict(enumerate(source.splitlines(), start=1))
    for statement in filter(only_checks_input, definition.body):
        for number in range(statement.lineno, (statement.end_lineno or 0) + 1):
            del lines[number]
    body = [line for number, line in lines.items() if number >= definition.body[0].lineno]
    return "\n".join([f"def {definition.name}({ast.unparse(definition.args)}):", *body])


def only_checks_input(statement: ast.stmt) -> bool:
    """Is it like `z = as_numbers(z, "z")`, or `if ...: raise ...`?"""
    return re.match(r".* = as_\w+\(|if .*:\s+raise ", ast.unparse(statement)) is not None
