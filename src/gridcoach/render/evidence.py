"""Why a line is marked, in words. A name between backquotes is code."""

from gridcoach.core.i18n import N_, _
from gridcoach.locate.findings import (
    Crashed,
    Looped,
    Mark,
    Misuse,
    Needed,
    NotReset,
    Timed,
    Tried,
    Undefined,
    Warned,
    Wrote,
)

_MISUSES: dict[Misuse, str] = {
    "index": N_("Line {line} uses the index {index}, which is outside its array."),
    "outside": N_("Line {line} reaches outside an array."),
    "empty": N_("Line {line} takes an item from an empty container."),
    "freed": N_("Line {line} uses memory that is no longer there."),
    "overflow": N_("Line {line} works out a number that is too large for its type."),
    "division": N_("Line {line} divides by zero."),
    "no return": N_("The function at line {line} ends without returning a value."),
    "depth": N_("The recursion at line {line} goes too deep."),
    "memory": N_("Line {line} touches memory that is not the program's own."),
}
_CHANGES = {
    "changed": N_("The repair changes this line."),
    "removed": N_("The repair removes this."),
    "moved": N_("The repair moves this."),
    "added after": N_("The repair adds something after this line."),
    "added before": N_("The repair adds something before this line."),
}
_ROLES = {
    "set": N_("{names} is set here, before the loop at line {loop}."),
    "declared": N_("{names} is declared here, and lasts through all the cases of the loop at line {loop}."),
    "written": N_("An earlier case wrote to {names} here."),
}


def reason_for(mark: Mark) -> str:
    evidence = mark.evidence
    facts = {**vars(evidence), "line": mark.line}
    match evidence:
        case Crashed():
            message = _("The program crashed at line {line}.")
        case Undefined(kind):
            message = _(_MISUSES[kind])
        case Warned():
            message = _("The compiler warns of line {line}: {words}.")
        case Looped(None):
            message = _("This is the loop that was not left.")
        case Looped():
            message = _("This loop had gone round {turns:,} times when a watched copy was stopped.")
        case Timed(_share, None, None):
            message = _("Line {line} took {share:.0%} of the time.")
        case Timed(_share, None):
            message = _("Called from this loop, the lines of `{callee}()` took {share:.0%} of the time.")
        case Timed():
            message = _("Line {line} took {share:.0%} of the time, mostly when called from line {caller}.")
        case Wrote():
            message = _("This line wrote {value} to `{place}`. The cause may be earlier.")
        case NotReset(names, role):
            message, facts = _(_ROLES[role]), {**facts, "names": as_code(names)}
        case Needed(kind, number):
            lacking = (
                _("Without that, it does not build.")
                if number is None
                else _("Without that, this input still fails.")
                if number == 1
                else _("Without that, input {input} fails.")
            )
            message = f"{_(_CHANGES[kind])} {lacking}"
        case Tried():
            message = _tried(evidence)
    return message.format(**facts)


def as_code(names: tuple[str, ...]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _tried(tried: Tried) -> str:
    if not tried.passing:
        message = _("A small change here mends {mended} of {failing} failing inputs.")
    elif tried.broken:
        message = _(
            "A small change here mends {mended} of {failing} failing inputs, "
            "and breaks {broken} of {passing}."
        )
    else:
        message = _(
            "A small change here mends {mended} of {failing} failing inputs, and breaks none of {passing}."
        )
    return f"{message} " + _("So does one at another line.") if tried.has_rivals else message
