"""One exchange with a model about one program: the question, and each repair's failure in return."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from gridcoach.ask.model import Model
from gridcoach.ask.question import follow_up, question
from gridcoach.core.i18n import _
from gridcoach.judge.judge import Offer
from gridcoach.judge.report import Attempt, Report
from gridcoach.render.account import Account
from gridcoach.repair.reading import RepairError
from gridcoach.trace.source.subject import unreadable

if TYPE_CHECKING:
    from openai.types.chat import ChatCompletionMessageParam as Message

_MOST_TRIES = 3
# A model that reasons aloud drafts code there that it does not mean.
_THOUGHTS = re.compile(r"\A\s*<think>.*?</think>", re.S)


class Conversation:
    """It serves as a plan's adviser. `on_sending` is told where the code goes, before it first goes there."""

    def __init__(self, on_sending: Callable[[str], object] = lambda sentence: None) -> None:
        self._on_sending = on_sending
        self._model: Model | None = None
        self._messages: list[Message] = []
        self._answered: Attempt | None = None
        self._tries = 0

    def __call__(self, report: Report, on_wait: Callable[[], object]) -> Offer | None:
        if self._model is None:
            if not Account(report).can_be_repaired:
                raise RepairError(_("No model was asked.") + f" {unreadable()}")
            self._model, text = Model.from_environment(), question(report)
            self._on_sending(self._model.worded(_("Sending your code to {model} at {host}.")))
        elif report.attempt and report.attempt is not self._answered and self._tries < _MOST_TRIES:
            text = follow_up(report.attempt.report)
        else:
            return None
        self._answered, self._tries = report.attempt, self._tries + 1
        self._messages.append({"role": "user", "content": text})
        reply = _THOUGHTS.sub("", self._model.reply(self._messages, on_wait))
        self._messages.append({"role": "assistant", "content": reply})
        return Offer(reply, "reply")

    def noted_in(self, report: Report) -> Report:
        if self._model:
            message = _("The model {model} at {host} was asked for a repair. Tries: {count}.")
            return report.noting(self._model.worded(message, count=self._tries))
        return report.noting(
            _("No model was asked, since a repair was found without one.") if report.found.repair else None
        )
