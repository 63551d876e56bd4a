"""A starter in the exam's form, made from the plain one: its work on one board goes into a loop."""

import re
import textwrap

# Each pattern has three parts: what stays before the loop, the work on one board, and what stays after it.
_NATIVE = r"(.*?int main\((?:void)?\) \{\n(?:    ios::.*?\n)?)(.*)(    return 0;\n\}\n)"
_PARTS = {
    "python": r"()(.*)()",
    "c": _NATIVE,
    "cpp": _NATIVE,
    "java": r"(.*? in = new .*?\n)(.*)(    \}\n\}\n)",
}
_LOOP = "for (int tc = 1; tc <= cases; tc++) {"
_HEADS = {
    "python": "cases = int(input())\nfor tc in range(1, cases + 1):",
    "c": f'int cases;\nif (scanf("%d", &cases) != 1) return 1;\n{_LOOP}',
    "cpp": f"int cases;\ncin >> cases;\n{_LOOP}",
    "java": f"int cases = in.nextInt();\n{_LOOP}",
}
_PRINTS = {
    "python": ("print(", 'print(f"#{tc}", '),
    "c": ("printf(", 'printf("#%d ", tc);\n{indent}printf('),
    "cpp": ("cout << ", "cout << '#' << tc << ' ' << "),
    "java": ("System.out.println(", 'System.out.println("#" + tc + " " + '),
}
# As in the starters' own files, the second line is the first in Korean.
_REMINDER = (
    "Each case must start afresh: reset here whatever you keep outside this loop.",
    "케이스마다 처음부터 시작해야 합니다. 이 반복문 밖에 둔 변수는 여기서 초기화하세요.",
)


def in_cases(starter: str, language: str) -> str:
    parts = re.fullmatch(_PARTS[language], starter, re.DOTALL)
    assert parts
    before, work, after = parts.groups()
    indent, head = work[: len(work) - len(work.lstrip(" "))], _HEADS[language]
    if "BufferedReader" in before:
        head = head.replace("in.nextInt()", "Integer.parseInt(in.readLine().trim())")
    plain, labelled = _PRINTS[language]
    sign, end = ("#", "") if language == "python" else ("//", f"{indent}}}\n")
    work = "".join(f"{indent}{sign} {line}\n" for line in _REMINDER) + work
    work = work.replace(plain, labelled.replace("{indent}", indent), 1)
    # SWEA starts a Java program by this name.
    before = before.replace("public class Main", "public class Solution")
    return f"{before}{textwrap.indent(head, indent)}\n{textwrap.indent(work, '    ')}{end}{after}"
