"""Which line of the input each round is about, where the input is a list of commands."""

import re
from collections.abc import Mapping, Sequence

from gridcoach.core.commands import InputLine, commands_in
from gridcoach.trace.layout import READING
from gridcoach.trace.recording import Recording

# So many rounds show that a variable follows the commands' codes, and fewer may do so by chance.
_FEWEST_ROUNDS, _MOST_ROUNDS = 3, 30
_FIRST_WORD = re.compile(r'\[?"?([-\w]*)')


def commands_by_round(recording: Recording) -> Mapping[int, InputLine]:
    """Empty unless the run bears it out. A program may deal with the first command before its loop."""
    found, loop, sites = commands_in(recording.input), recording.job.layout.loop, recording.sites
    if not (found and loop) or recording.cases > 1:
        return {}
    is_whole = not (recording.run.code or recording.run.excess or recording.log.given_up_for)
    reads = is_whole and any(READING & each.names for each in sites.reached(sites.children(loop)))
    rounds, held = max(recording.rounds.values(), default=0), _last_held(recording)
    for commands in (found.commands, found.commands[1:]):
        if (reads and rounds == len(commands)) or _follows_the_codes(held, commands):
            return dict(enumerate(commands, 1))
    return {}


def _last_held(recording: Recording) -> dict[int, dict[int, str]]:
    """For the first rounds that were recorded, the word that each variable last began with."""
    found: dict[int, dict[int, str]] = {}
    for event, texts in zip(recording.log.events, recording.replay(), strict=True):
        if event.round and event.round in recording.job.rounds:
            if event.round not in found and len(found) > _MOST_ROUNDS:
                break
            words = found.setdefault(event.round, {})
            words.update(
                (at, word[1]) for at, text in enumerate(texts) if text and (word := _FIRST_WORD.match(text))
            )
    # The last may have stopped before it read its command.
    return dict(list(found.items())[:-1])


def _follows_the_codes(held: Mapping[int, Mapping[int, str]], commands: Sequence[InputLine]) -> bool:
    if len(held) < _FEWEST_ROUNDS or max(held) > len(commands):
        return False
    codes = {number: commands[number - 1].text.split(maxsplit=1)[0] for number in held}
    followers = (
        {at for at, word in words.items() if word == codes[number]} for number, words in held.items()
    )
    return len(set(codes.values())) > 1 and bool(set.intersection(*followers))
