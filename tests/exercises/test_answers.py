"""Model-written answers in the styles that students use. See batches.py for the format."""

import pytest

from logreg_core.exercises import check
from tests.exercises.batches import all_answers, define


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("answer", all_answers(), ids=lambda answer: answer.description[:40])
def test_the_answer_is_judged_and_explained(answer):
    feedback = check(define(answer.source))
    assert feedback.passed == answer.is_right
    assert answer.is_right or answer.says, "add a `# says:` line to this wrong answer"
    for words in answer.says:
        assert words in " ".join(feedback.messages)
