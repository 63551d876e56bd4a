"""What the practice makes of changes in its folder. No program runs here: the tests read the queue."""

import os
import sys
from pathlib import Path
from threading import Event

import pytest

from gridcoach import catalog
from gridcoach.core import material
from gridcoach.core.errors import InputError
from gridcoach.core.i18n import LANGUAGES, current_language, use_language
from gridcoach.ui import cache as cache_module
from gridcoach.ui.cache import Choice
from gridcoach.ui.files import Result, file_id
from gridcoach.ui.folder import Folder
from gridcoach.ui.jobs import MOST_WAITING, Job, Jobs
from gridcoach.ui.practice import Practice
from gridcoach.ui.views.shell import view_at
from gridcoach.ui.watcher import watch
from tests.support import need_posix, write
from tests.ui.serving import address_of, save_by_rename

SHARK, BORDER = catalog.by_name("shark"), catalog.by_name("border")


@pytest.fixture
def root(tmp_path_factory, monkeypatch):
    place = tmp_path_factory.mktemp("practice")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *names, **options: place / "cache")
    (place / "folder").mkdir()
    return place / "folder"


def opened(root):
    return Practice(Folder(str(root)))


def file_at(practice, name):
    return practice.files[file_id(Path(name))]


def queued(practice):
    practice.look()
    return sorted(file.path.as_posix() for file in practice.files.values() if Job(file.id) in practice.jobs)


def test_only_a_save_runs_a_file(root):
    for name in ("there", "renamed", "read-only", "saved"):
        write(root / f"21609 {name}.py", name)
    moved = write(root.parent / "21609 moved in.py", "")
    os.utime(moved, (1e9, 1e9))
    practice = opened(root)
    practice.start(SHARK, "python")
    (root / "21609 renamed.py").rename(root / "21609 new name.py")
    (root / "21609 read-only.py").chmod(0o444)
    moved.rename(root / moved.name)
    write(root / "no puzzle.py", "")
    assert (queued(practice), len(practice.files)) == ([], 7)
    save_by_rename(root / "21609 saved.py", "print(1)")
    write(root / "21609/new.py", "")
    assert queued(practice) == ["21609 saved.py", "21609/new.py"]


def test_a_save_while_the_server_starts_is_not_missed(root):
    folder = Folder(str(root))
    folder.opened -= 10
    write(root / "21609.py", "")
    os.utime(write(root / "21609 from a fast clock.py", ""), (4e9, 4e9))
    assert queued(Practice(folder)) == ["21609.py"]


def test_where_the_system_cannot_watch_the_folder_is_still_looked_at(root, monkeypatch):
    monkeypatch.setitem(sys.modules, "watchfiles", None)
    practice, stop, looks = opened(root), Event(), []

    def look():
        looks.append(practice.look())
        write(root / "21609.py", "")
        if len(looks) == 2:
            stop.set()
        return looks[-1]

    watch(practice.folder, look, stop)
    assert Job(file_at(practice, "21609.py").id) in practice.jobs


def test_a_checkout_of_many_files_runs_none(root):
    practice = opened(root)
    for number in range(30):
        write(root / f"21609/{number}.py", "")
    assert (queued(practice), len(practice.files)) == ([], 30)


def test_tool_folders_hidden_files_and_links_that_lead_outside_are_left_out(root):
    need_posix()
    for name in (".git/a.py", "node_modules/x/a.js", ".venv/a.py", ".a.py", "a.txt", "inside.py"):
        write(root / name, "")
    outside = write(root.parent / "outside/21609.py", "")
    for name, target in {
        "out.py": outside,
        "out": outside.parent,
        "text.py": "a.txt",
        "loop.py": "loop.py",
    }.items():
        (root / name).symlink_to(target)
    (root / "link.py").symlink_to("inside.py")
    os.mkfifo(root / "pipe.py")
    folder = Folder(str(root))
    assert (set(folder.scan().sources), folder.scan().folders) == (
        {Path("inside.py"), Path("link.py")},
        {str(folder.root)},
    )
    (root / "inside.py").unlink()
    (root / "inside.py").symlink_to(outside)
    with pytest.raises(InputError, match="leads out of the folder"):
        folder.read(Path("link.py"))


def test_a_starter_replaces_nothing_and_is_never_written_outside(root):
    need_posix()
    practice = opened(root)
    path = root / practice.start(SHARK, "java").path
    assert path.read_text(encoding="utf-8") == material.starter(SHARK, "java")
    write(path, "mine")
    assert (root / practice.start(SHARK, "java").path).read_text() == "mine"
    unseen = write(path.with_name("main.c"), "mine too")
    with pytest.raises(InputError):
        practice.start(SHARK, "c")
    assert unseen.read_text() == "mine too"
    (root / "17500-border").symlink_to(root.parent)
    with pytest.raises(InputError, match="leads out of the folder"):
        practice.start(catalog.by_name("border"), "c")


def test_an_assignment_outlives_a_restart_and_a_renaming(root):
    write(root / "a.py", "")
    practice = opened(root)
    assert "Which puzzle" in view_at(practice, address_of("a.py"))["parts"]["view"]
    practice.assign(file_at(practice, "a.py"), SHARK)
    assert queued(practice) == ["a.py"]
    (root / "a.py").rename(root / "b.py")
    assert queued(practice) == ["b.py"]
    assert "a.py is now b.py" in view_at(practice, address_of("a.py"))["parts"]["view"]
    assert file_at(opened(root), "b.py").puzzle is SHARK


def test_a_chosen_puzzle_follows_its_file_and_ends_with_it(root):
    path = write(root / "21609/a.py", "first")
    practice = opened(root)
    practice.assign(file_at(practice, "21609/a.py"), BORDER)

    def puzzles():
        practice.look()
        return [file_at(each, path.relative_to(root)).puzzle for each in (practice, opened(root))]

    save_by_rename(path, "second")
    assert puzzles() == [BORDER, BORDER]
    path = path.rename(root / "21609/b.py")
    assert puzzles() == [BORDER, BORDER]
    away = root.rename(root.with_name("away"))
    practice.look()
    away.rename(root)
    assert puzzles() == [BORDER, BORDER]
    path = path.rename(root / "21609/c.py")
    assert file_at(opened(root), "21609/c.py").puzzle is BORDER
    practice.look()
    path.unlink()
    practice.look()
    write(path, "second")
    assert puzzles() == [SHARK, SHARK]


def test_a_save_that_first_removes_the_file_keeps_its_puzzle(root, monkeypatch):
    path = write(root / "a.py", "")
    practice = opened(root)
    practice.assign(file_at(practice, "a.py"), BORDER)
    path.unlink()
    monkeypatch.setattr("time.sleep", lambda seconds: write(path, "saved"))
    practice.look()
    assert file_at(practice, "a.py").puzzle is BORDER


def test_the_puzzle_of_an_old_name_lasts_until_a_new_name_gives_another(root):
    path = write(root / "21609.py", "")
    practice = opened(root)
    for name, puzzle in {"a.py": SHARK, "b.py": SHARK, "17500.py": BORDER, "c.py": BORDER}.items():
        path = path.rename(root / name)
        practice.look()
        assert file_at(practice, name).puzzle is puzzle


def test_runs_follow_a_file_that_is_renamed_meanwhile(root):
    path = write(root / "21609.py", "")
    practice = opened(root)
    practice.try_board(file_at(practice, "21609.py"), SHARK.witnesses[0])
    practice.judge(file_at(practice, "21609.py"))
    running = practice.jobs.take()
    path.rename(root / "21609 new.py")
    practice.look()
    new = file_at(practice, "21609 new.py").id
    assert (running.cancelled.is_set(), practice.last_save[1]) == (True, new)
    assert (Job(new) in practice.jobs, Job(new, is_trial=True) in practice.jobs) == (True, True)


@pytest.mark.parametrize("keeps_its_stamp", [False, True])
def test_another_text_never_shows_the_old_verdict_or_report(root, keeps_its_stamp):
    path = write(root / "21609.py", "right")
    os.utime(path, (1e9, 1e9))
    practice = opened(root)
    file = file_at(practice, "21609.py")
    file.verdict, file.judged, file.tried = "AC", Result("old report"), Result("old report")
    write(path, "wrong")
    if keeps_its_stamp:
        os.utime(path, (1e9, 1e9))
    assert queued(practice) == ["21609.py"]
    practice.jobs.drop(file.id)
    for address in ("#/", address_of("21609.py"), address_of("21609.py") + "/board"):
        markup = "".join(view_at(practice, address)["parts"].values())
        assert ("old report" in markup, ">AC<" in markup) == (False, False)


def test_a_new_starter_has_no_verdict_and_no_choice_of_an_old_one(root):
    practice = opened(root)
    old = practice.start(SHARK, "python")
    practice.cache.keep_verdict("shark", old.path, old.source, "WA")
    practice.assign(old, BORDER)
    (root / old.path).unlink()
    new = practice.start(SHARK, "python")
    assert (queued(practice), new.puzzle, (root / new.path).exists()) == ([], SHARK, True)
    assert "Open this file in your editor" in view_at(practice, address_of(new.path))["parts"]["view"]


def test_a_language_that_is_asked_for_beats_the_kept_one_and_the_browsers(root):
    opened(root).language.choose("ko")
    Practice(Folder(str(root)), "en").language.hear_browser("ko")
    assert current_language() == "en"


def test_a_verdict_belongs_to_one_source_puzzle_and_version(root, monkeypatch):
    for name, text in {"21609.py": "a", "21609 copy.py": "a", "21609 other.py": "b", "17500.py": "a"}.items():
        write(root / name, text)
    opened(root).cache.keep_verdict("shark", Path("21609.py"), b"a", "AC")
    assert {file.path.name for file in opened(root).files.values() if file.verdict} == {
        "21609.py",
        "21609 copy.py",
    }
    monkeypatch.setattr(cache_module, "__version__", "99")
    assert not opened(root).is_solved(SHARK)


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe\x00<b>", b"3 3\n1", None])
def test_a_damaged_cache_only_forgets(root, damage):
    path = write(root / "a.py", "")
    cache = opened(root).cache
    cache.keep_choice(path, Choice(SHARK))
    cache.keep_verdict("shark", path, b"", "AC")
    cache.keep_failing_board(SHARK, path, SHARK.witnesses[0])
    assert opened(root).cache.failing_board(SHARK, path) == SHARK.witnesses[0]
    for entry in (root.parent / "cache/practice").iterdir():
        entry.unlink()
        entry.mkdir() if damage is None else entry.write_bytes(damage)
    cache = opened(root).cache
    assert (cache.choice(path), cache.verdict("shark", path, b""), cache.failing_board(SHARK, path)) == (
        None,
    ) * 3
    cache.keep_choice(path, Choice(SHARK))
    assert cache.choice(path).puzzle is SHARK


def test_the_newest_job_goes_first_the_interrupted_one_returns_and_the_queue_is_bounded():
    jobs = Jobs()
    jobs.add(Job("a"))
    interrupted = jobs.take()
    jobs.add(Job("b"))
    assert interrupted.cancelled.is_set()
    assert [jobs.take(), again := jobs.take(), again.cancelled.is_set()] == [Job("b"), Job("a"), False]
    for number in range(100):
        jobs.add(Job(str(number)))
    assert sum(Job(str(number)) in jobs for number in range(100)) == MOST_WAITING


def test_an_odd_file_name_stays_text(root):
    need_posix()
    name = "21609 <img src=x>\"'\x1b\n.py"
    write(root / name, "")
    for address in ("#/", "#/shark", address_of(name)):
        markup = "".join(view_at(opened(root), address)["parts"].values())
        assert ("&lt;img src=x&gt;" in markup, "<img" in markup, "\x1b" in markup) == (True, False, False)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_puzzle_has_playing_examples_and_its_solution_only_in_the_editorial(root, language):
    use_language(language)
    for puzzle in catalog.all_puzzles():
        statement, editorial = (
            view_at(opened(root), f"#/{puzzle.name}{rest}")["parts"]["view"] for rest in ("", "/editorial")
        )
        assert statement.count("<grid-player") == len(material.examples(puzzle)) > 0
        assert ("<source-view" in statement, "<source-view" in editorial) == (False, True)
