"""Which language the page speaks."""

import os
import re
from collections.abc import Callable

from gridcoach.core.i18n import LANGUAGES, current_language, use_language
from gridcoach.ui.cache import Cache


class Language:
    """The one asked for, else the one chosen last time, else the terminal's, else the first browser's."""

    def __init__(self, cache: Cache, asked: str | None, on_change: Callable[[], None]) -> None:
        self._cache, self._on_change = cache, on_change
        known = asked or cache.language()
        # A terminal speaks English also where nobody has said which language it should.
        self._is_settled = bool(known or os.environ.get("GRIDCOACH_LANG") or current_language() != "en")
        use_language(known or current_language())

    def choose(self, language: str) -> None:
        self._cache.keep_language(language)
        self._settle(language)

    def hear_browser(self, accept_language: str) -> None:
        """A browser lists its languages from the most wanted down."""
        wanted = [code for code in re.findall(r"(?:^|,) *([a-z]+)", accept_language) if code in LANGUAGES]
        if wanted and not self._is_settled:
            self._settle(wanted[0])

    def _settle(self, language: str) -> None:
        self._is_settled = True
        if language != current_language():
            use_language(language)
            self._on_change()
