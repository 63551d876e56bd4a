"""Every command and option, with its help."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from gridcoach import __version__, catalog
from gridcoach.cli.parser import Parser, case_number, port, round_range, seconds
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.i18n import N_, _
from gridcoach.core.material import STARTER_FILES
from gridcoach.core.options import Option


@dataclass(frozen=True)
class _Command:
    usage: str
    summary: str
    examples: Sequence[str]
    declare: Callable[[ArgumentParser], None]
    module: str


_PUZZLE_HELP = N_("A puzzle's name, number or Korean title.")
_COMMANDS: dict[str, _Command] = {}


def parse_arguments(words: list[str]) -> Namespace:
    parser = Parser(
        prog="gridcoach",
        description=_("Solve, explain and judge Baekjoon's grid problems, offline."),
        examples=["problem", "judge shark main.cpp", "gen shark --seed 1 | gridcoach explain"],
    )
    parser.add_argument(
        "--version", action="version", version=f"gridcoach {__version__}", help=_("Show the version.")
    )
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND", prog="gridcoach")
    for name, command in _COMMANDS.items():
        summary, usage = _(command.summary), f"%(prog)s {command.usage} [{_('options')}]"
        commands.add_parser(name, help=summary, description=summary, usage=usage, examples=command.examples)
    # Only --lang, with or without its value beside it, can stand before the command.
    at = next((at for at, word in enumerate(words[:3]) if word in _COMMANDS), None)
    parser.parse_args(words[:at])
    if at is None:
        parser.print_help(sys.stderr)
        parser.exit(2)
    name = words[at]
    # `gen` loads every puzzle to list its options, so only the chosen command is declared.
    _COMMANDS[name].declare(commands.choices[name])
    chosen = Namespace(name=name, module=_COMMANDS[name].module)
    return commands.choices[name].parse_intermixed_args(words[at + 1 :], chosen)


def _command(
    usage: str, summary: str, *examples: str, module: str = ""
) -> Callable[[Callable[[ArgumentParser], None]], None]:
    def register(declare: Callable[[ArgumentParser], None]) -> None:
        name = examples[0].split()[0]
        _COMMANDS[name] = _Command(usage, summary, examples, declare, module or name)

    return register


@_command(
    "[PUZZLE]",
    N_("List the puzzles, or show one's statement or editorial."),
    "problem",
    "problem shark",
    "problem 21609 --solution",
)
def _problem(command: ArgumentParser) -> None:
    command.add_argument("puzzle", nargs="?", metavar="PUZZLE", help=_(_PUZZLE_HELP))
    command.add_argument("--solution", action="store_true", help=_("Show the approach and a whole solution."))


@_command(
    "PUZZLE [FILE]",
    N_("Write a starter file that reads the input."),
    "new shark --language java",
    "new border mine.cpp",
)
def _new(command: ArgumentParser) -> None:
    _add_puzzle(command)
    command.add_argument(
        "file", nargs="?", metavar="FILE", help=_("A new file. By default, the puzzle names it.")
    )
    command.add_argument(
        "--language", choices=STARTER_FILES, help=_("By default, that of the file's name, or else Python.")
    )
    _add_cases(command)


@_command(
    "[PUZZLE] SOURCE...",
    N_("Judge a program, shrink the board that it fails on, and find the broken rule."),
    "judge shark main.cpp",
    "judge 21609.py -o report.html",
    "judge study-group -o results.md",
    "judge shark main.py --input small.txt",
    "judge main.py --tests samples",
    "judge main.py --against friend.cpp --format format.txt",
    'judge shark main.rb --command "ruby {}"',
)
def _judge(command: ArgumentParser) -> None:
    _add_running(command)
    command.add_argument(
        "--input", action="append", metavar="FILE", help=_("Judge on this board alone. It can be repeated.")
    )


@_command(
    "[PUZZLE] SOURCE...",
    N_("Keep trying fresh boards until a program fails."),
    "hunt shark main.cpp --seconds 60",
    "hunt main.py --against friend.cpp --generator gen.py",
    module="judge",
)
def _hunt(command: ArgumentParser) -> None:
    _add_running(command)
    command.add_argument(
        "--seconds", type=seconds, default=10.0, metavar="S", help=_("How long to search (10).")
    )
    _add_seed(command)


@_command(
    "[PUZZLE] SOURCE [INPUT]",
    N_("Show a program's own boards and variables, phase by phase, on one input."),
    "trace main.cpp input.txt",
    "trace main.cpp input.txt --round 3 --show board,players",
    'trace main.cpp input.txt --why "board[2][1]"',
    "trace main.cpp input.txt --against friend.py",
    "trace shark main.cpp input.txt -o trace.html",
)
def _trace(command: ArgumentParser) -> None:
    command.add_argument(
        "words",
        nargs="+",
        metavar="SOURCE INPUT",
        help=_("A program in C, C++, Java or Python, and its input's file. The default is standard input."),
    )
    command.add_argument("--round", type=round_range, metavar="K", help=_("Only some rounds: 3, 2-5 or 7-."))
    command.add_argument(
        "--case", type=case_number, metavar="K", help=_("Only this case of an input of many.")
    )
    command.add_argument("--show", metavar="NAMES", help=_("These variables, with commas between, or all."))
    command.add_argument("--why", metavar="PLACE", help=_("List each change of a variable, or of one cell."))
    command.add_argument(
        "--against", metavar="SOURCE", help=_("Another program, or one of our puzzles, to show beside it.")
    )
    _add_building(command)
    command.add_argument(
        "--time-limit",
        type=seconds,
        metavar="SECONDS",
        help=_("When to stop a program that has not ended (5)."),
    )
    _add_outputs(command, N_("Write a page (.html) that steps through the run."))


@_command(
    "[FOLDER]", N_("Open a practice page that judges each file as you save it."), "ui", "ui boj --no-browser"
)
def _ui(command: ArgumentParser) -> None:
    command.add_argument(
        "folder",
        nargs="?",
        default=".",
        metavar="FOLDER",
        help=_("The folder of your sources. The default is the current one."),
    )
    command.add_argument("--no-browser", action="store_true", help=_("Only print the page's address."))
    command.add_argument(
        "--port", type=port, default=0, metavar="P", help=_("The port. The default is any free one.")
    )


@_command(
    "[FILE]",
    N_("Show every step, in the terminal, as a picture or as a replay page."),
    "explain board.txt --round 2-4",
    "explain board.txt -o replay.html",
    "explain board.txt --plain --empty -9 > steps.txt",
)
def _explain(command: ArgumentParser) -> None:
    command.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help=_("The board's file, or - for standard input.")
    )
    command.add_argument("--round", type=round_range, metavar="K", help=_("Only some rounds: 3, 2-5 or 7-."))
    _add_outputs(command, plain=True)
    command.add_argument("--empty", metavar="VALUE", help=_("With --plain: what an empty cell shows."))
    command.add_argument(
        "--stage",
        action="append",
        metavar="STAGE",
        help=_("With --plain: only the boards after this stage. It can be repeated."),
    )
    _add_cases(command)
    command.add_argument("--case", type=int, metavar="K", help=_("Only this case of such an input."))
    _add_solving(command)


@_command(
    "[FILE...]",
    N_("Print a board's answer, exactly as the contest wants it."),
    "solve board.txt",
    "solve --time-limit 300 < large.txt",
)
def _solve(command: ArgumentParser) -> None:
    command.add_argument("files", nargs="*", metavar="FILE", help=_("Boards. The default is standard input."))
    _add_cases(command)
    _add_solving(command)


@_command(
    "BOARD ANSWER [IGNORED]",
    N_("Accept any right answer, and say why a wrong one is wrong."),
    "check board.txt answer.txt",
    "check board.txt answer.txt -o fault.svg",
)
def _check(command: ArgumentParser) -> None:
    command.add_argument("board", metavar="BOARD", help=_("The board's file, or - for standard input."))
    command.add_argument("answer", metavar="ANSWER", help=_("The answer's file, or - for standard input."))
    command.add_argument("ignored", nargs="?", metavar="IGNORED", help=_("Unused; oj passes a third file."))
    _add_solving(command)
    _add_outputs(command)


@_command(
    "PUZZLE",
    N_("Print a random board."),
    "gen shark --size 20 --seed 7",
    "gen border --size 30 --family solvable",
)
def _gen(command: ArgumentParser) -> None:
    _add_puzzle(command)
    _add_seed(command)
    puzzles = catalog.all_puzzles()
    command.add_argument(
        "--family", help=" ".join(f"{puzzle.name}: {', '.join(puzzle.families)}." for puzzle in puzzles)
    )
    declared: dict[str, dict[BuiltIn[Any], Option]] = {}
    for puzzle in puzzles:
        for option in puzzle.options:
            declared.setdefault(option.name, {})[puzzle] = option
    for name, by_puzzle in declared.items():
        spellings = dict.fromkeys([name, *(alias for each in by_puzzle.values() for alias in each.aliases)])
        whole = all(isinstance(option.high, int) for option in by_puzzle.values())
        command.add_argument(
            *(f"--{spelling}" for spelling in spellings),
            type=int if whole else float,
            metavar="N" if whole else "P",
            help=" ".join(
                f"{puzzle.name}: {puzzle.option_help(each)}." for puzzle, each in by_puzzle.items()
            ),
        )
    command.set_defaults(declared_by_puzzles=list(declared))


@_command("PUZZLE DIR", N_("Write a Kattis problem package with our tests."), "export border package")
def _export(command: ArgumentParser) -> None:
    _add_puzzle(command)
    command.add_argument("folder", metavar="DIR", help=_("A new or empty folder."))


def _add_puzzle(command: ArgumentParser) -> None:
    command.add_argument("puzzle", metavar="PUZZLE", help=_(_PUZZLE_HELP))


def _add_cases(command: ArgumentParser) -> None:
    command.add_argument(
        "--cases",
        action="store_true",
        help=_("As in Samsung's exam: a count and that many cases, and answers labelled #1, #2 and so on."),
    )


def _add_seed(command: ArgumentParser) -> None:
    command.add_argument("--seed", type=int, metavar="S", help=_("The same seed gives the same boards."))


def _add_solving(command: ArgumentParser) -> None:
    command.add_argument("--puzzle", metavar="P", help=_("The puzzle. By default the text tells."))
    command.add_argument(
        "--time-limit",
        type=seconds,
        metavar="SECONDS",
        help=_("When to give up. By default a search gets 60, and a simulation all that it needs."),
    )


def _add_outputs(
    command: ArgumentParser,
    help: str = N_("Write a replay page (.html) or a picture (.svg)."),
    plain: bool = False,
) -> None:
    command.add_argument("-o", "--output", metavar="FILE", help=_(help))
    command.add_argument("--force", action="store_true", help=_("Replace a file that exists."))
    formats = command.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help=_("Print JSON, for other programs."))
    if plain:
        formats.add_argument(
            "--plain",
            action="store_true",
            help=_("Print bare boards, to compare with your own debug prints."),
        )


def _add_building(command: ArgumentParser) -> None:
    command.add_argument(
        "--with",
        dest="companions",
        action="append",
        metavar="FILE",
        help=_("Build this source too, such as the exam's driver. It can be repeated."),
    )
    command.add_argument("--pypy", action="store_true", help=_("Run Python sources with PyPy."))


def _add_running(command: ArgumentParser) -> None:
    command.add_argument(
        "puzzle", metavar="PUZZLE", help=_("The puzzle, unless each source's path tells it.")
    )
    command.add_argument(
        "sources",
        nargs="*",
        metavar="SOURCE",
        help=_("Programs in C, C++, Java or Python, or folders of them."),
    )
    _add_cases(command)
    command.add_argument("--details", action="store_true", help=_("Print the whole report."))
    command.add_argument(
        "--hint", action="store_true", help=_("Show a small change that passes, if one was found.")
    )
    repairs = command.add_mutually_exclusive_group()
    repairs.add_argument(
        "--repair",
        metavar="FILE",
        help=_("Prove a repair: a later version, a diff or a chat reply. - reads a paste."),
    )
    repairs.add_argument("--question", action="store_true", help=_("Print what to ask a chat model."))
    repairs.add_argument(
        "--ask",
        action="store_true",
        help=_("Send the code to the model that you have set up, and prove its repair."),
    )
    command.add_argument("--command", help=_("Run this command for each board. {} stands for the source."))
    _add_building(command)
    command.add_argument(
        "--time-limit", type=seconds, metavar="SECONDS", help=_("CPU time allowed for one board.")
    )
    command.add_argument(
        "--strict", action="store_true", help=_("Allow nothing that a contest judge refuses.")
    )
    command.add_argument("--save", metavar="FILE", help=_("Write the failing board to a file."))
    _add_outputs(command, N_("Write the report as a page (.html), a picture (.svg) or a table (.md)."))
    own = command.add_argument_group(_("a problem of your own"))
    own.add_argument("--tests", metavar="DIR", help=_("Tests with answers, such as 1.in with 1.out."))
    own.add_argument("--against", metavar="SOURCE", help=_("An accepted program, to compare with."))
    own.add_argument("--format", metavar="FILE", help=_("The input's format, to draw inputs from."))
    own.add_argument("--sample", metavar="FILE", help=_("An input, to guess the format from."))
    own.add_argument("--generator", metavar="SOURCE", help=_("A program that prints an input for a seed."))
    own.add_argument(
        "--checker", metavar="SOURCE", help=_("A program that accepts any right answer, as testlib's do.")
    )
