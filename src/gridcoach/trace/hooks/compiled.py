"""What the recording of C, C++ and Java have in common: probes round each statement, in pieces."""

from abc import abstractmethod
from collections.abc import Hashable, Iterator

from gridcoach.trace.instrumenter import END_OF_PIECES, Hook, Refusal, piece
from gridcoach.trace.sites import Function, Moment, Sites
from gridcoach.trace.source import nodes
from gridcoach.trace.source.outline import Statement
from gridcoach.trace.source.rewriting import Wrap, at_start_of, rewritten, with_statements


class CompiledRecording(Hook):
    name = "recording"

    def __init__(self, sites: Sites) -> None:
        super().__init__(sites.subject)
        self.sites = sites
        self._pieces: dict[Hashable, int] = {}
        self._misread: set[int] = set()
        """The lines that the compiler reads otherwise than our parser, which then get no probes."""

    def text(self) -> str:
        framed = [self.frame(function) for function in self.sites.functions]
        statements = (each for each in self.sites.holder if each.line not in self._misread)
        probed = [wrap for statement in statements for wrap in self._probed(statement)]
        return rewritten(self.outline, [*framed, *probed, *self.others()])

    def leave_out(self, refusal: Refusal) -> bool:
        if super().leave_out(refusal):
            return True
        new = set(refusal.lines) - self._misread
        self._misread |= new
        return bool(new)

    @abstractmethod
    def frame(self, function: Function) -> Wrap: ...

    @abstractmethod
    def beside(self, moment: Moment, statement: Statement) -> str:
        """What tells the runtime of the variables, just before this probe."""

    @abstractmethod
    def others(self) -> Iterator[Wrap]: ...

    def optional(self, key: Hashable, code: str) -> str:
        """The code, unless the compiler has refused it."""
        number = self._pieces.setdefault(key, len(self._pieces))
        return "" if number in self.refused or not code else piece(number, code) + END_OF_PIECES

    def at(self, moment: Moment, site: Statement | Function) -> str:
        return self.statement("at", self.sites.probe(moment, site))

    def _probed(self, statement: Statement) -> Iterator[Wrap]:
        begin, end = self.beside("begin", statement) + self.at("begin", statement), ""
        if self.outline.may_end(statement) and (probe := self.optional(statement, self.at("end", statement))):
            end = self.beside("end", statement) + probe
        yield with_statements(self.outline, begin, statement.labelled, end)
        if statement.kind == "loop" and (body := nodes.field(statement.node, "body")):
            yield at_start_of(self.outline, body, self.beside("turn", statement) + self.at("turn", statement))
