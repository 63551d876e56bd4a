"""From the words of a line to the layout of a command. `docs/formats.md` describes the language."""

from collections.abc import Iterable
from dataclasses import replace

from gridcoach.core.errors import InputError
from gridcoach.core.i18n import _
from gridcoach.own.format.arithmetic import Condition, Expression
from gridcoach.own.format.choices import Values
from gridcoach.own.format.commands.model import Commands, Earlier, Group, Layout, Slot
from gridcoach.own.format.commands.sources import Numbers, Source, Strings, Vocabulary
from gridcoach.own.format.words import Words

_NO_KINDS = {"distinct", "new", "sorted", "rising", "spaced", "odd", "even", "where", "or", "gone", "and"}
_DEEPEST_GROUP = 5


def is_worded(words: Words) -> bool:
    """Whether the rest of a plain line uses any of these words. None could stand so in a line of numbers."""
    return any(
        word == "&"
        or (word, words.peek(at + 1)) in (("times", "("), ("letters", "of"))
        or (word == "word" and words.is_quotation(at + 1))
        or (
            word in ("new", "rising", "sorted", "used", "live")
            and word not in words.known
            and _is_kind(words, at + 1)
        )
        or (word == "rising" and at > 0 and word not in words.known and words.peek(at + 1) != "=")
        for at, word in enumerate(words.rest())
    )


def layout_of(words: Words, known: set[str]) -> Layout:
    """The names of a first command are added to `known`."""
    layout = Layout(words.line, Group(()))
    if words.peek(1) == ":" and words.peek() in ("first", "last"):
        layout = replace(layout, place="first" if words.next() == "first" else "last")
        words.need(":")
    elif ":" in words:
        words.known = known
        fewest, most = words.bounds()
        layout = replace(layout, fewest=fewest, most=most)
        words.need(":")
    return replace(layout, body=_group(words, known if layout.place == "first" else set(known), 0))


def plain_layout(words: Words, known: set[str], is_alone: bool) -> Layout:
    body = _group(words, known if is_alone else set(known), 0)
    return Layout(words.line, body, "first" if is_alone else None)


def require_sources(items: Iterable[Commands]) -> None:
    """For the commands of one block, which share their kinds."""
    slots = [(slot, layout.line) for item in items for layout in item.layouts for slot in layout.body.slots]
    brought = {slot.kind for slot, _line in slots if slot.role == "new"}
    for slot, line in slots:
        for kind in (each.kind for each in slot.earlier if each.kind not in brought):
            message = _("No line brings in a value of {kind}. Mark one, as in: 1..100 new {kind}")
            raise InputError(message.format(kind=kind), line)


def _is_kind(words: Words, ahead: int = 0) -> bool:
    return (
        words.peek(ahead).isidentifier()
        and words.peek(ahead) not in _NO_KINDS
        and words.peek(ahead + 1) != "="
    )


def _group(words: Words, known: set[str], depth: int, count: Expression = 1) -> Group:
    if depth > _DEEPEST_GROUP:
        words.refuse(_("Expected at most {limit} groups inside each other.").format(limit=_DEEPEST_GROUP))
    fields: list[Slot | Group] = []
    while not fields or words.take(","):
        words.known = known
        fields.append(_field(words, known, depth))
    words.known = known
    conditions = list[Condition]()
    while words.take("and" if conditions else "where"):
        conditions.append(words.condition())
    return Group(fields, conditions, count)


def _field(words: Words, known: set[str], depth: int) -> Slot | Group:
    if (count := words.sum_before("times")) is not None:
        words.need("(")
        group = _group(words, set(known), depth + 1, count)
        words.need(")")
        return group
    if permuted := words.permutation():
        return Group([Slot([Numbers(permuted[1])], is_distinct=True)], count=permuted[0])
    if (count := words.sum_before("values")) is not None:
        words.need("of")
        return Group([_one_word(words, set(known), is_repeated=True)], count=count)
    return _one_word(words, known, is_repeated=depth > 0)


def _one_word(words: Words, known: set[str], is_repeated: bool) -> Slot | Group:
    parts = [_slot(words, known, is_repeated)]
    while words.take("&"):
        parts.append(_slot(words, known, is_repeated))
    if parts[1:] and any(part.name or part.is_distinct for part in parts):
        words.refuse(_("A part of a word can have no name, and cannot be distinct."))
    return Group(parts, is_one_word=True) if parts[1:] else parts[0]


def _slot(words: Words, known: set[str], is_repeated: bool) -> Slot:
    name = words.new_name(known) if words.peek(1) == "=" else ""
    sources, earlier, spans = list[Source](), list[Earlier](), list[tuple[Expression, Expression]]()
    while not (sources or earlier or spans) or words.take("or"):
        if words.peek() in ("used", "live") and words.peek() not in known:
            is_live = words.next() == "live"
            earlier.append(Earlier(_kind(words), is_live))
        elif words.peek() == "word" and words.is_quotation(1):
            words.next()
            sources.append(_vocabulary(words))
        elif words.is_quotation():
            sources.append(Vocabulary(tuple(_alphabet(words))))
        else:
            spans.append(words.span())
            if words.take("letters", "of"):
                sources.append(Strings(Values((spans.pop(),)), _alphabet(words)))
    parity = int(words.next() == "odd") if spans and words.peek() in ("odd", "even") else None
    numbers = [Numbers(Values(tuple(spans), parity=parity))] if spans else []
    slot = _with_role(words, Slot([*numbers, *sources], earlier, name), is_repeated)
    if (name or slot.role in ("rising", "sorted")) and not slot.is_a_number:
        words.refuse(_("Only a number from a range can have a name, or be in order."))
    known.update([name] if name else [])
    return slot


def _with_role(words: Words, slot: Slot, is_repeated: bool) -> Slot:
    own_kind = f"{words.line} {len(words.rest())}"
    if words.take("distinct"):
        return replace(slot, is_distinct=True) if is_repeated else replace(slot, role="new", kind=own_kind)
    if words.take("gone"):
        if not slot.earlier:
            words.refuse(_('The word "gone" follows a value that was brought in, as in: live id gone'))
        return replace(slot, role="gone")
    if words.take("new"):
        return replace(slot, role="new", kind=_kind(words))
    if words.peek() in ("rising", "sorted"):
        slot = replace(slot, role="rising" if words.next() == "rising" else "sorted")
        return replace(slot, kind=words.next() if _is_kind(words) else own_kind)
    return slot


def _kind(words: Words) -> str:
    if not _is_kind(words):
        words.expected(_("a name for this kind of value, such as id"))
    return words.next()


def _vocabulary(words: Words) -> Vocabulary:
    found = [words.quotation()]
    while words.peek() == "or" and words.is_quotation(1):
        words.next()
        found.append(words.quotation())
    return Vocabulary(tuple(dict.fromkeys(found)))


def _alphabet(words: Words) -> str:
    if not words.is_quotation():
        words.expected(_('characters in quotes with no space among them, such as ".#"'))
    return "".join(chr(span.start) for span in words.values().given({}).spans)
