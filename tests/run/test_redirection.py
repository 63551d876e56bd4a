"""A program's calls never reach the file that they name."""

import pytest

from tests.run.support import LIMITS, program_of, result
from tests.support import write

# Each line tries another way to change the learner's own file.
WRITERS = {
    "ways.py": """import codecs, gzip, io, logging, os, pathlib, shutil, sys
os.chdir(os.path.dirname(__file__))
pathlib.Path("TARGET").write_text("x")
pathlib.Path("TARGET").open("ab").close()
pathlib.Path("TARGET").touch()
codecs.open("TARGET", "w", "utf-8").close()
io.FileIO("TARGET".encode(), "w").close()
gzip.open("TARGET", "wb").close()
for mode in ("r+", "rb+", "+r", "w+", "a+", "x"):
    with open(file="TARGET", mode=mode) as file: file.truncate(0)
io.FileIO("TARGET", "r+").truncate(0)
os.write(os.open("TARGET", os.O_RDWR), b"x")
os.write(os.open("TARGET", os.O_RDWR | os.O_APPEND), b"x")
sys.path.append(os.path.dirname("TARGET"))
pathlib.Path("TARGET").open("r+").truncate(0)
open("/dev/fd/../../../.." + "TARGET", "w").close()
os.link("TARGET", "TARGET.link")
shutil.copy2(__file__, "TARGET")
os.close(os.open("TARGET", os.O_WRONLY | os.O_TRUNC))
logging.FileHandler("TARGET", "w").close()
shutil.copy(__file__, "TARGET")
os.truncate("TARGET", 0)
os.rename("TARGET", "TARGET.old")
pathlib.Path("TARGET").unlink()
print(6 * int(input()))
""",
    "ways.cpp": """#include <algorithm>
#include <cstdio>
#include <fcntl.h>
#include <fstream>
#include <unistd.h>
#include <vector>
int remove(int row, int column) { return row * column; }
#define LOG fopen("TARGET", "a")
FILE *global = fopen("TARGET", "w");
int main() {
    fputs("x", LOG);
    std::fstream("TARGET", std::ios::out) << 1;
    std::wofstream("TARGET") << 1;
    close(open("TARGET", O_WRONLY | O_TRUNC));
    close(creat("TARGET", 0644));
    rename("TARGET", "TARGET.old");
    unlink("TARGET");
    std::remove("TARGET");
    std::string path = "TARGET";
    remove(path.c_str());
    std::vector<int> cells = {1, 18};
    std::fstream(path, std::ios::in | std::ios::out | std::ios::trunc) << 1;
    std::fstream(path) << 1;
    std::basic_ofstream<char>(path.c_str()) << 1;
    std::filebuf().open(path, std::ios::out);
    if (*std::remove(cells.begin(), cells.end(), 1) != remove(3, 6) || getchar() != '3') return 1;
    puts("18");
}
""",
    "ways.c": """#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#define OUT "TARGET"
#define OPEN fopen
int main(int count, char **words) {
    char path[] = OUT, *mode = "r+";
    int flags = O_WRONLY | O_TRUNC * count;
    int (*erase)(const char *) = unlink;
    fputs("x", OPEN(path, mode));
    close(open(path, flags));
    close(open(OUT, O_RDWR | O_TRUNC));
    close(creat(path, 0644));
    truncate(path, 0);
    rename(path, OUT ".old");
    erase(path);
    remove(OUT);
    fflush(NULL);
    printf("%d", 6 * (getchar() - '0'));
}
""",
    "Ways.java": """import java.io.*;
import java.nio.file.*;
import static java.nio.file.Files.write;
class Log extends PrintWriter {
    Log(String path) throws IOException { super(path); }
    static void delete() {}
}
public class Main {
    void delete() {}
    public static void main(String[] words) throws Exception {
        new PrintWriter(/* where */ new BufferedWriter(new FileWriter("TARGET"))).close();
        new java.util.Formatter("TARGET").close();
        new RandomAccessFile("TARGET", "rw").setLength(0);
        Files.write(Paths.get("TARGET"), new byte[1]);
        Files.copy(System.in, Paths.get("TARGET"), StandardCopyOption.REPLACE_EXISTING);
        Files.newByteChannel(Paths.get("TARGET"), StandardOpenOption.WRITE).truncate(0);
        File file = new File("TARGET");
        file.renameTo(new File("TARGET.old"));
        file.delete();
        Files.deleteIfExists(file.toPath());
        new FileWriter(System.getProperty("none", "") + "TARGET").close();
        new Log("TARGET").close();
        String mode = "rw";
        new RandomAccessFile(file, mode).setLength(0);
        File[] files = {file};
        files[0].delete();
        file.toPath().toFile().delete();
        java.util.Arrays.stream(files).forEach(File::delete);
        write(file.toPath(), new byte[1]);
        Files.move(file.toPath(), Paths.get("TARGET.old"));
        Files.delete(file.toPath());
        new Main().delete();
        Log.delete();
        System.out.println(18);
    }
}
""",
    "ways.js": """const fs = require("fs");
fs.writeFileSync("TARGET", "x");
fs.appendFileSync("TARGET", "x");
fs.closeSync(fs.openSync("TARGET", "w"));
fs.createWriteStream("TARGET").end("x");
fs.promises.writeFile("TARGET", "x");
for (const flags of ["r+", fs.constants.O_RDWR, fs.constants.O_WRONLY | fs.constants.O_TRUNC])
  fs.writeSync(fs.openSync(Buffer.from("TARGET"), flags), "x");
fs.readFileSync(require("url").pathToFileURL("TARGET"), { flag: "w+" });
fs.promises.open("TARGET", "w").then((file) => file.close());
fs.truncateSync("TARGET");
fs.rename("TARGET", "TARGET.old", () => {});
fs.promises.unlink("TARGET");
fs.unlinkSync("TARGET");
console.log(6 * fs.readFileSync(0, "utf8"));
""",
}


@pytest.mark.parametrize(("name", "pypy"), [*((name, False) for name in WRITERS), ("ways.py", True)])
@pytest.mark.variations
def test_no_way_of_writing_reaches_the_learners_file(name, pypy, tmp_path):
    folder = tmp_path / "백준 풀이 (1)"
    # An interpreter must be able to read sources, which makes them the likeliest files to be let through.
    target = write(folder / ("kept.js" if name == "ways.js" else "kept.py"), "precious")
    with program_of(folder / name, WRITERS[name].replace("TARGET", target.as_posix()), pypy=pypy) as program:
        assert result(program) == "18", program.build_errors
        assert program.workers[0].run(b"3\n", LIMITS, warm=True).output.strip() == b"18"
    assert ({path.name for path in folder.iterdir()}, target.read_text()) == ({name, target.name}, "precious")


def test_a_folder_added_to_the_import_path_is_still_redirected(tmp_path):
    target = write(tmp_path / "input.txt", "7").as_posix()
    source = f"import sys; sys.path.append({tmp_path.as_posix()!r}); print(open({target!r}).read())"
    with program_of(tmp_path / "a.py", source) as program:
        assert result(program) == "3"


def test_a_learners_own_names_are_left_alone(tmp_path):
    source = """int printf(const char *, ...), open[2] = {1, 2};
int remove(int cell) { return 5 * cell; }
int main(void) { printf("%d", remove(3) + open[0] + open[1]); }"""
    with program_of(tmp_path / "a.c", source) as program:
        assert (result(program), program.notes(b"", LIMITS)) == ("18", [])
        assert "library" not in program.warnings


SCRATCH = {
    "scratch.py": """import json
json.dump(6, open("TARGET", "a"))
open("other.txt", "w").close()
print(json.load(open("TARGET")) * int(open("input.txt").read()))""",
    "scratch.c": """#include <stdio.h>
int main(void) {
    int a, b;
    FILE *file = fopen("TARGET", "a");
    fputs("6", file), fclose(file);
    fclose(fopen("other.txt", "w"));
    fscanf(fopen("TARGET", "r"), "%d", &a), fscanf(fopen("input.txt", "r"), "%d", &b);
    printf("%d", a * b);
}""",
    "Scratch.java": """import java.io.*;
public class Main {
    public static void main(String[] words) throws Exception {
        try (Writer out = new FileWriter("TARGET", true)) { out.write("6"); }
        new FileWriter("other.txt").close();
        int a = new java.util.Scanner(new File("TARGET")).nextInt();
        System.out.print(a * new java.util.Scanner(new File("input.txt")).nextInt());
    }
}""",
    "scratch.js": """const fs = require("fs");
fs.appendFileSync("TARGET", "6");
fs.writeFileSync("other.txt", "");
console.log(fs.readFileSync("TARGET", "utf8") * fs.readFileSync("input.txt", "utf8"));""",
}


@pytest.mark.parametrize("name", SCRATCH)
@pytest.mark.thorough
def test_a_file_reads_back_as_this_run_wrote_it(name, tmp_path):
    target = write(tmp_path / "kept.txt", "precious")
    with program_of(tmp_path / name, SCRATCH[name].replace("TARGET", target.as_posix())) as program:
        assert [result(program), result(program)] == ["18", "18"]
    assert target.read_text() == "precious"
