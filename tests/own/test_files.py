import pytest

from gridcoach.core.errors import InputError
from gridcoach.core.puzzle import Limits
from gridcoach.own import saved
from gridcoach.own.folder import create_folder, is_problem_folder, read_folder, statement
from gridcoach.own.problem import OwnProblem
from gridcoach.own.saved import read_tests
from tests.support import need_posix, write

CLEAN = "2\n-1 0\n3 4\n"


def pairs(path):
    return [(test.input, test.answer) for test in read_tests(str(path))]


def test_pairs_are_found_by_every_usual_name_and_in_order(tmp_path):
    names = [
        ("2.in", "2.out"),
        ("10.IN", "10.ans"),
        ("a.in.txt", "a.out.txt"),
        ("input.txt", "output.txt"),
        ("sample_input.txt", "sample_output.txt"),
        ("secret/sample-1.in", "secret/sample-1.out"),
    ]
    for at, (given, answer) in enumerate(names):
        write(tmp_path / given, f"{at}")
        write(tmp_path / answer, f"answer {at}")
    for other in ("a.out", "main.py", "._2.in", "10.out"):
        write(tmp_path / other if other != "a.out" else tmp_path / "secret" / other, b"\0\1\2")
    assert pairs(tmp_path) == [(f"{at}\n", f"answer {at}\n") for at in range(len(names))]
    assert pairs(tmp_path / "input.txt") == [("3\n", "answer 3\n")]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        f"예제 입력 1 복사\n\n{CLEAN}\n\n".encode("cp949"),
        f"```text\n{CLEAN}```".encode(),
        CLEAN.replace(" ", "\xa0").replace("-", "\u2212").replace("3", "\u200b3").strip().encode(),
        CLEAN.replace(" ", "\t").encode(),
    ],
)
def test_a_test_is_read_as_people_save_it(tmp_path, data):
    write(tmp_path / "1.in", data)
    write(tmp_path / "1.out", "7")
    assert pairs(tmp_path) == [(CLEAN, "7\n")]


@pytest.mark.parametrize(
    ("files", "error"),
    [
        ({"1.in": "1", "2.out": "1"}, r"1\.in: This test has no answer.*1\.out"),
        ({"sample_input.txt": "1", "output.txt": "1"}, r"sample_output\.txt"),
        ({"1.in": "1", "1.out": " \n"}, r"1\.out: Expected some text"),
        ({"1.in": "1", "1.out": "1", "2.in": "1", "2.out": "2"}, r"2\.in: .* same input as .*1\.in"),
        ({"1.in": "1", "1.out": "1 " * 600_000}, r"1\.out: .* at most 1 MiB"),
        ({"1.in": "1 " * 900_000, "1.out": "1 " * 200_000}, "at most 2 MiB of tests"),
        ({"main.py": "1"}, "found none"),
    ],
)
def test_bad_tests_are_refused(tmp_path, monkeypatch, files, error):
    monkeypatch.setattr(saved, "MOST_TEST_BYTES", 2 << 20)
    for name, content in files.items():
        write(tmp_path / name, content)
    with pytest.raises(InputError, match=error):
        read_tests(str(tmp_path))


@pytest.fixture
def folder(tmp_path):
    for name in ("mine/data/tests/1.in", "mine/data/tests/1.out", "mine/ref.py", "outside.py"):
        write(tmp_path / name, "1")
    return tmp_path / "mine"


def test_a_folder_names_its_parts(folder):
    assert not is_problem_folder(folder)
    text = "version = 1\r\ntitle = '탑 쌓기 문제'\r\ntests = 'data\\tests'\r\n"
    text += "reference = 'ref.py'\r\n[limits]\r\nseconds = 1.5"
    write(folder / "gridcoach.toml", text.encode("utf-8-sig"))
    write(folder / "problem.ko.md", "문제")
    materials = read_folder(folder)
    assert is_problem_folder(folder)
    assert (materials.title, materials.limits) == ("탑 쌓기 문제", Limits(1.5, 512))
    assert (materials.tests, materials.programs) == (str(folder / "data/tests"), [str(folder / "ref.py")])
    assert statement(folder) == "문제"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("tests = 'data'", None, "version = 1"),
        ("version = 2\nnovelty = 1", 1, "newer"),
        ("version = 1\ntests = data", 2, "not valid TOML"),
        ("version = 1\n# test = 1\ntest = 'data'", 3, 'no setting "test"'),
        ("version = 1\ntests = 3", 2, "a path in quotes"),
        ("version = 1\nreference = 'gone.py'", 2, "no file"),
        ("version = 1\nreference = '../outside.py'", 2, "outside"),
        ("version = 1\nreference = 'C:\\ref.py'", 2, "outside"),
        ("version = 1\nreference = '/ref.py'", 2, "outside"),
        ("version = 1\n[limits]\nseconds = nan", 3, "seconds from"),
        ("version = 1\nreference = 'ref.py'", None, "needs inputs"),
        ("version = 1\nsample = 'ref.py'", None, "needs a reference"),
    ],
)
def test_a_bad_folder_is_refused_with_the_place(folder, text, line, cause):
    path = write(folder / "gridcoach.toml", text)
    with pytest.raises(InputError, match=cause) as caught:
        read_folder(folder)
    assert (caught.value.source, caught.value.line) == (str(path), line)


@pytest.mark.parametrize("link", ["ref.py", "data/tests/1.out", "gridcoach.toml", "problem.md"])
def test_no_link_leads_out_of_a_folder(folder, link):
    need_posix()
    write(folder / "gridcoach.toml", "version = 1\ntests = 'data'\nreference = 'ref.py'")
    (folder / link).unlink(missing_ok=True)
    (folder / link).symlink_to(folder.parent / "outside.py")
    with pytest.raises(InputError, match="outside the problem's folder"):
        (OwnProblem(read_folder(folder)), statement(folder))


@pytest.mark.parametrize("answer", ["", "6"])
@pytest.mark.parametrize("format_text", ["", "N = 1..9\r\nN x N grid of -1..4"])
def test_a_created_folder_is_a_problem_and_is_never_replaced(tmp_path, answer, format_text):
    made = create_folder(tmp_path, "탑 (2)", CLEAN, "print(6)", ".py", answer, format_text)
    problem = OwnProblem(read_folder(made))
    assert (problem.title, list(map(str, problem.examples))) == ("탑 (2)", [CLEAN])
    assert (problem.searches, problem.is_guessed) == (True, not format_text)
    with pytest.raises(InputError, match="in use"):
        create_folder(tmp_path, "탑 (2)", CLEAN, "print(7)", ".py")
    assert (made / "reference.py").read_text() == "print(6)"


@pytest.mark.parametrize(
    "change",
    [
        *({"name": name} for name in ("../up", "", ".hidden", "NUL", "a/b", "end ")),
        {"sample": " "},
        {"suffix": "/../x.py"},
        {"format_text": "N = "},
        {"format_text": "1..9, 1..9"},
    ],
)
def test_a_refused_folder_leaves_nothing(tmp_path, change):
    with pytest.raises(InputError):
        create_folder(tmp_path, **{"name": "a", "sample": CLEAN, "solution": "1", "suffix": ".py", **change})
    assert not list(tmp_path.iterdir())
