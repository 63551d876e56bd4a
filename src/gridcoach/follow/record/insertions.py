"""Putting text around the nodes of a source, with every line keeping its number."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from gridcoach.run.syntax import edited

if TYPE_CHECKING:
    from tree_sitter import Node

PROBES = Path(__file__).with_name("probes")


@dataclass(frozen=True)
class Wrap:
    opening: str
    node: "Node"
    closing: str


def wrapped(source: str, wraps: Sequence[Wrap]) -> str:
    """Of two wraps around the same text, the earlier is the outer."""
    nested = sorted(wraps, key=lambda wrap: (wrap.node.start_byte, -wrap.node.end_byte))
    closings = [(wrap.node.end_byte, wrap.node.end_byte, wrap.closing) for wrap in reversed(nested)]
    openings = [(wrap.node.start_byte, wrap.node.start_byte, wrap.opening) for wrap in nested]
    return edited(source, closings + openings)


def probes_text(name: str) -> str:
    return (PROBES / name).read_text(encoding="utf-8")
