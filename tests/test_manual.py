"""The manual's commands are run, and what it shows of their output is compared."""

import re
import shlex
import shutil

import pytest

from gridcoach.cli.arguments import parse_arguments
from tests.support import ROOT, blocks, need, run

PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}


def matches(shown, printed):
    """Three dots stand for any text, and on a line of their own for any lines."""
    pattern = "".join(
        r"(?:.*\n)*?" if line == "..." else r"[\s\S]*?".join(map(re.escape, line.split("..."))) + r"\n"
        for line in shown.splitlines()
    )
    return bool(re.fullmatch(pattern, "".join(f"{line.rstrip()}\n" for line in printed.splitlines())))


def test_only_three_dots_leave_something_out():
    assert matches("a\n...\nd...\n", "a\nb\nc\nde\nf\n")
    assert not matches("a\n...\nc\n", "a\nb\nc\nd\n")
    assert not matches("...\nb\n", "ab\n")


@pytest.mark.thorough
@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if blocks(text, "console")])
def test_commands_print_what_the_page_shows(page, tmp_path):
    need("g++"), need("javac")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    folder, language = tmp_path, "ko" if page.endswith(".ko.md") else "en"
    for step in re.split(r"(?m)^\$ ", "".join(blocks(PAGES[page], "console")))[1:]:
        command, _, shown = step.partition("\n")
        name, *arguments = shlex.split(command)
        if name == "cd":
            folder /= arguments[0]
            continue
        assert name == "gridcoach"
        done = run(*arguments, cwd=folder, GRIDCOACH_LANG=language)
        assert done.returncode in (0, 1, 3), done.stderr
        assert matches(shown, done.stdout + done.stderr), f"{command}\n{done.stdout}{done.stderr}"


def test_commands_on_the_readers_own_files_have_real_options():
    text = "".join(block for each in PAGES.values() for block in blocks(each, "sh"))
    commands = re.findall(r"(?m)^(?:py -m )?gridcoach (.*)", text)
    assert len(commands) > 10
    for command in commands:
        assert parse_arguments(shlex.split(command, comments=True)).name == command.split()[0]


def anchors(text):
    titles = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?ms)^```.*?^```$", "", text))
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = (ROOT / page).parent / name if name else ROOT / page
    return target.exists() and (not anchor or anchor in anchors(target.read_text(encoding="utf-8")))


def test_every_link_leads_somewhere():
    links = [
        (page, link) for page, text in PAGES.items() for link in re.findall(r"\]\((?!http)(.+?)\)", text)
    ]
    assert len(links) > 50
    assert [each for each in links if not leads_somewhere(*each)] == []
