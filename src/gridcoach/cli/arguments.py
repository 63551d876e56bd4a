"""Every command and option, with its help."""

import argparse
import sys
from collections.abc import Callable

from gridcoach import __version__
from gridcoach.cli.parser import Parser, round_range, seconds
from gridcoach.core.i18n import _

NewCommand = Callable[..., argparse.ArgumentParser]


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = Parser(
        prog="gridcoach",
        description=_("Solve, explain and judge two Baekjoon problems: shark (21609) and border (17500)."),
        examples=["gen shark --seed 1 | gridcoach explain", "solve board.txt", "judge shark main.cpp"],
    )
    parser.add_argument(
        "--version", action="version", version=f"gridcoach {__version__}", help=_("Show the version.")
    )
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND", dest="name", prog="gridcoach")

    def new_command(name: str, summary: str, *examples: str, module: str = "") -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary, examples=examples)
        command.set_defaults(module=module or name)
        return command

    for declare in (_solve, _check, _gen, _explain, _judge, _hunt, _export):
        declare(new_command)
    if words and words[0] in commands.choices:
        return commands.choices[words[0]].parse_in_any_order(words[1:], words[0])
    options = parser.parse_args(words)
    if options.name is None:
        parser.print_help(sys.stderr)
        parser.exit(2)
    return options


def _solve(new_command: NewCommand) -> None:
    command = new_command(
        "solve",
        _("Print a board's answer, exactly as the contest wants it."),
        "solve board.txt",
        "solve --time-limit 300 < large.txt",
    )
    command.add_argument("files", nargs="*", metavar="FILE", help=_("Boards. The default is standard input."))
    _add_solving(command)


def _check(new_command: NewCommand) -> None:
    command = new_command(
        "check",
        _("Accept any right answer, and say why a wrong one is wrong."),
        "check board.txt answer.txt",
        "check board.txt answer.txt -o fault.svg",
    )
    command.add_argument("board", metavar="BOARD", help=_("The board's file, or - for standard input."))
    command.add_argument("answer", metavar="ANSWER", help=_("The answer's file, or - for standard input."))
    command.add_argument(
        "ignored", nargs="?", metavar="IGNORED", help=_("Unused; oj and testlib pass a third file.")
    )
    _add_solving(command)
    _add_outputs(command)


def _gen(new_command: NewCommand) -> None:
    command = new_command(
        "gen",
        _("Print a random board."),
        "gen shark --size 20 --seed 7 --black 0.3",
        "gen border --size 30 --family solvable --species 4",
    )
    _add_puzzle(command)
    command.add_argument("--size", type=int, metavar="N", help=_("Rows and columns. shark: 6; border: 4."))
    _add_seed(command)
    command.add_argument(
        "--family", help=_("shark: random, patches, checkerboard. border: random, solvable.")
    )
    command.add_argument(
        "--colours", "--colors", "--species", type=int, metavar="K", help=_("Colours (5), or species (3).")
    )
    command.add_argument(
        "--black", type=float, metavar="P", help=_("shark: the share of black blocks (0.1).")
    )
    command.add_argument("--rainbow", type=float, metavar="P", help=_("shark: the share of rainbows (0.1)."))
    command.add_argument("--density", type=float, metavar="P", help=_("border: the share of animals (0.4)."))


def _explain(new_command: NewCommand) -> None:
    command = new_command(
        "explain",
        _("Show every step, in the terminal, as a picture or as a replay page."),
        "explain board.txt --round 2-4",
        "explain board.txt -o replay.html",
        "explain board.txt --plain --empty -9 > steps.txt",
    )
    command.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help=_("The board's file, or - for standard input.")
    )
    command.add_argument("--round", type=round_range, metavar="K", help=_("Only some rounds: 3, 2-5 or 7-."))
    _add_outputs(command).add_argument(
        "--plain", action="store_true", help=_("Print bare boards, to compare with your own debug prints.")
    )
    command.add_argument("--empty", metavar="VALUE", help=_("With --plain: what an empty cell shows (-2)."))
    command.add_argument(
        "--stage",
        action="append",
        metavar="STAGE",
        help=_("With --plain: only remove, fall, turn or settle. It can be repeated."),
    )
    _add_solving(command)


def _judge(new_command: NewCommand) -> None:
    command = new_command(
        "judge",
        _("Judge a program, shrink the board that it fails on, and name the misread rule."),
        "judge shark main.cpp",
        "judge border Main.java main.py",
        "judge shark main.py --input small.txt",
        'judge shark main.js --command "node {}"',
    )
    _add_puzzle(command)
    command.add_argument(
        "sources", nargs="*", metavar="SOURCE", help=_("Programs in C, C++, Java or Python.")
    )
    command.add_argument("--input", metavar="FILE", help=_("Judge on this board alone, to try a fix."))
    _add_running(command)


def _hunt(new_command: NewCommand) -> None:
    command = new_command(
        "hunt",
        _("Keep trying fresh boards until a program fails."),
        "hunt shark main.cpp --seconds 60",
        module="judge",
    )
    _add_puzzle(command)
    command.add_argument(
        "sources", nargs="*", metavar="SOURCE", help=_("Programs in C, C++, Java or Python.")
    )
    command.add_argument(
        "--seconds", type=seconds, default=10.0, metavar="S", help=_("How long to search (10).")
    )
    _add_seed(command)
    _add_running(command)


def _export(new_command: NewCommand) -> None:
    command = new_command(
        "export", _("Write a Kattis problem package with our tests."), "export border package"
    )
    _add_puzzle(command)
    command.add_argument("folder", metavar="DIR", help=_("A new or empty folder."))


def _add_puzzle(command: argparse.ArgumentParser) -> None:
    command.add_argument("puzzle", metavar="PUZZLE", help=_("shark or 21609; border or 17500."))


def _add_seed(command: argparse.ArgumentParser) -> None:
    command.add_argument("--seed", type=int, metavar="S", help=_("The same seed gives the same boards."))


def _add_solving(command: argparse.ArgumentParser) -> None:
    command.add_argument("--puzzle", metavar="P", help=_("The puzzle. By default the text tells."))
    command.add_argument(
        "--time-limit",
        type=seconds,
        metavar="SECONDS",
        help=_("When to give up. border: 60; shark: never."),
    )


def _add_outputs(command: argparse.ArgumentParser) -> argparse._MutuallyExclusiveGroup:
    command.add_argument(
        "-o", "--output", metavar="FILE", help=_("Write a replay page (.html) or a picture (.svg).")
    )
    command.add_argument("--force", action="store_true", help=_("Replace a file that exists."))
    formats = command.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help=_("Print JSON, for other programs."))
    return formats


def _add_running(command: argparse.ArgumentParser) -> None:
    command.add_argument("--command", help=_("Run this command for each board. {} stands for the source."))
    command.add_argument("--pypy", action="store_true", help=_("Run Python sources with PyPy."))
    command.add_argument(
        "--time-limit", type=seconds, metavar="SECONDS", help=_("CPU time allowed for one board.")
    )
    command.add_argument(
        "--strict", action="store_true", help=_("Allow nothing that a contest judge refuses.")
    )
    command.add_argument("--save", metavar="FILE", help=_("Write the failing board to a file."))
    _add_outputs(command)
