import subprocess
import sys

import pytest

from hitbench.scenes.movers.pipes import Pipes, ThreadedPipes


@pytest.fixture(params=sorted({Pipes, ThreadedPipes}, key=str))
def talking_to(request):
    started = []

    def start(code):
        process = subprocess.Popen([sys.executable, "-uc", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        started.append((process, request.param(process)))
        return started[-1][1]

    yield start
    for process, pipes in started:
        process.kill()
        process.wait()
        pipes.close()


def test_a_question_and_an_answer_may_both_be_larger_than_the_pipe(talking_to):
    pipes = talking_to("while True: print('noise'); print(input() * 2)")
    for letter in (b"a", b"b"):
        answer = pipes.exchange(letter * 300_000 + b"\n", 30, lambda line: b"noise" not in line)
        assert answer.strip() == letter * 600_000


def test_a_last_line_needs_no_end_and_then_the_process_has_ended(talking_to):
    pipes = talking_to("print('one'); print('two', end='')")
    assert [pipes.exchange(b"", 30, bool).strip() for _ in range(3)] == [b"one", b"two", b""]


@pytest.mark.parametrize("code", ["import time; time.sleep(60)", "while True: print('noise')"])
def test_the_limit_holds_for_a_process_that_reads_nothing(talking_to, code):
    assert talking_to(code).exchange(b"a" * 300_000, 0.2, lambda line: False) is None
