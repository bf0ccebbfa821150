"""Work out what a failing answer did wrong, from its behaviour."""

from ..attempt import Attempt
from ..running import Call
from . import crashes, lookalikes, precision, probes, returns

UNRECOGNISED = (
    "The checker does not recognise this mistake. Work through the input below by hand, and "
    "compare each step with what your code computes."
)

# The most specific come first. Each returns its messages, or none if it has nothing to say.
EXPLAINERS = (
    crashes.wrong_signature,
    returns.not_numbers,
    precision.rounded,
    lookalikes.known_mistake,
    probes.other_convention,
    probes.not_repeatable,
    crashes.crash,
    precision.slightly_off,
    probes.ignored_argument,
    returns.wrong_shape,
    returns.wrong_order,
    returns.not_finite,
    probes.special_inputs_only,
    returns.partly_right,
)


def diagnose(attempt: Attempt) -> tuple[list[str], Call]:
    """What to tell the student, and the smallest call that shows it."""
    messages, call = wrong_values(attempt) if attempt.wrong else ([], attempt.meddling[0])
    if attempt.meddling:
        name = attempt.exercise.parameters[min(attempt.meddling[0].changed)]
        messages.append(
            f"Your function changes its argument `{name}`, so the caller's array is overwritten. "
            f"`-=`, `/=` and `{name}[i] = ...` all work in place, and neither a slice nor a second "
            f"name is a copy. Build a new array, or start from `{name}.copy()`."
        )
    return messages, call


def wrong_values(attempt: Attempt) -> tuple[list[str], Call]:
    if call := precision.unstable_call(attempt):
        return [precision.instability(attempt, call)], call
    # With the notebook's own data mixed in, every other symptom is an accident.
    if borrowed := probes.notebook_variables(attempt, least_ndim=1):
        return borrowed, attempt.example
    clues = probes.notebook_variables(attempt, least_ndim=0)
    for explain in EXPLAINERS:
        if messages := explain(attempt):
            return messages + clues, attempt.example
    return clues or [UNRECOGNISED], attempt.example
