"""A case is a folder PUZZLE/NAME with wrong.EXT, mended.EXT and perhaps label.json."""

import json
from dataclasses import dataclass
from pathlib import Path

from benchmarks.following.truth import true_lines
from gridcoach.core.text import decode_source

LANGUAGES = {".c": "C", ".cpp": "C++", ".cc": "C++", ".java": "Java", ".py": "Python"}


@dataclass(frozen=True)
class Case:
    wrong: str
    """The path of the wrong program."""
    true_lines: list[int]
    rules: list[str] | None = None
    """Those that the fault can break. None if nobody has said."""
    kind: str | None = None
    compound: bool | None = None

    @property
    def folder(self) -> Path:
        return Path(self.wrong).parent

    @property
    def mended(self) -> Path:
        return Path(self.wrong).with_stem("mended")

    @property
    def puzzle(self) -> str:
        return self.folder.parent.name

    @property
    def language(self) -> str:
        return LANGUAGES[Path(self.wrong).suffix]


def read_case(folder: Path) -> Case:
    pairs = [(folder / f"wrong{suffix}", folder / f"mended{suffix}") for suffix in LANGUAGES]
    pair = next((pair for pair in pairs if all(path.exists() for path in pair)), None)
    if not pair:
        raise SystemExit(f"{folder} needs a wrong and a mended program in one of: {' '.join(LANGUAGES)}")
    wrong, mended = (decode_source(path.read_bytes()) for path in pair)
    label_path = folder / "label.json"
    label = json.loads(label_path.read_bytes()) if label_path.exists() else {}
    lines = true_lines(wrong, mended, LANGUAGES[pair[0].suffix])
    return Case(str(pair[0].absolute()), lines, label.get("rules"), label.get("kind"), label.get("compound"))


def case_folders(root: Path) -> list[Path]:
    return sorted({path.parent for path in root.glob("*/*/wrong.*")})
