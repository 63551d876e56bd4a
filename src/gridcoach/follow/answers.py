"""Follow a search, which keeps no board to watch: a result for each rule from how the program answers."""

from collections import Counter
from dataclasses import replace
from typing import Any

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.rule import Rule
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.text import decode_output
from gridcoach.core.values import Board
from gridcoach.follow.findings import Failure, Findings, RuleResult
from gridcoach.follow.locate.accidents import accident_in, location_of
from gridcoach.follow.record import LONG_RUN, Recorder
from gridcoach.follow.record.survey import Survey
from gridcoach.follow.results import Evidence, Results
from gridcoach.follow.smallest import smallest

_BOARDS, _SHARE_FOR_PLAYS = 40, 0.7
# A smaller count could be any loop's.
_TELLING_COUNT = 100


def follow_answers(puzzle: Puzzle[Any], recorder: Recorder, survey: Survey, failure: Failure) -> Findings:
    random = SeededRandom(f"{puzzle.name} rules")
    small = [*puzzle.witnesses, *(puzzle.small_board(random) for _draw in range(_BOARDS))]
    answers = _Answers(puzzle, recorder)
    boards = dict.fromkeys(small)
    evidence = [answers.evidence(board) for board in boards if recorder.spent < _SHARE_FOR_PLAYS]
    evidence, doubted = answers.settled(evidence), set[Rule]()
    if failure.verdict in ("WA", "PE") and not any(each.suspects for each in evidence):
        # The candidates of a larger board are too many to count, so there only a misreading can tell.
        evidence.append(answers.judged(failure.board, failure.output))
        doubted = set(evidence[-1].suspects) if len(evidence[-1].suspects) > 1 else doubted
    results = Results(puzzle, evidence)
    doubted -= set(results.misread)
    rules = [RuleResult(rule, "unknown" if rule in doubted else results.of(rule)) for rule in puzzle.rules]
    rules = [
        replace(each, board=answers.smallest(each.rule, results)) if each.result == "fail" else each
        for each in rules
    ]
    if failure.verdict in ("WA", "PE"):
        return Findings(tuple(rules))
    board = min([failure.board, *answers.unfinished], key=puzzle.weight)
    run, recording = recorder.record_statements(board, LONG_RUN)
    # A search may be slow and sound, so it counts as endless only on a board of the smallest size.
    hangs = recording.cut and board.size <= min(each.size for each in small)
    accident = accident_in(survey.outline, run, recording, hangs)
    return Findings(tuple(rules), location_of(accident, board) if accident else None)


class _Answers:
    def __init__(self, puzzle: Puzzle[Any], recorder: Recorder) -> None:
        self._puzzle, self._recorder = puzzle, recorder
        self._tries_all = False
        self.unfinished: list[Board] = []

    def evidence(self, board: Board) -> Evidence:
        run, recording = self._recorder.record_statements(board, LONG_RUN // 2)
        if recording.cut or run.code:
            self.unfinished.append(board)
            return Evidence(board, None, is_wrong=False, held=(), suspects=())
        evidence = self.judged(board, decode_output(run.output))
        candidates = self._puzzle.candidates(board) or 0
        self._tries_all |= candidates >= _TELLING_COUNT and candidates in Counter(recording.trace).values()
        return evidence

    def judged(self, board: Board, output: str) -> Evidence:
        puzzle, deadline = self._puzzle, Deadline()
        right = (
            part
            for part in (output, *puzzle.answers_within(board, output))
            if not puzzle.check(board, part, deadline)
        )
        if (answer := next(right, None)) is not None:
            # A bare word shows too little of any rule.
            held = [[rule] for rule in puzzle.rules if len(answer.split()) > 1]
            return Evidence(board, answer, is_wrong=False, held=held, suspects=())
        fault = puzzle.check(board, output, deadline)
        suspects = [rule for rule in puzzle.rules if fault and fault.kind in rule.faults]
        return Evidence(board, output, is_wrong=True, held=(), suspects=suspects)

    def settled(self, evidence: list[Evidence]) -> list[Evidence]:
        """If a statement ran once for each candidate, the search is whole, and another rule is at fault."""
        cleared = self._puzzle.rules[:1] if self._tries_all else ()
        return [
            replace(each, suspects=[rule for rule in each.suspects if rule not in cleared])
            for each in evidence
        ]

    def smallest(self, rule: Rule, results: Results) -> Board:
        def fails(board: Board) -> bool:
            evidence = self.settled([self.evidence(board)]) if self._recorder.spent < 1 else []
            return any(each.suspects and results.culprit(each) == rule for each in evidence)

        return smallest(
            self._puzzle, min((each.board for each in results.blamed[rule]), key=self._puzzle.weight), fails
        )
