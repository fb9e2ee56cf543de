"""The line of a TOML file on which a key stands. No parser that we could use keeps positions."""

import re
import tomllib
from collections import Counter, deque
from collections.abc import Iterator
from functools import lru_cache

STRING = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?"
)
_TOKEN = re.compile(rf"{STRING}|#[^\n]*+|[\w-]++|[][{{}}=,\n]", re.DOTALL)


def line_of(text: str, key: str) -> int:
    r"""The line of a key of valid TOML, or else of the nearest table round it.

    >>> line_of('[[a]]\n[[a]]\nb = [\n  1,\n  { "c d" = 2 },\n]', "a[2].b[2].c d.e")
    5
    """
    lines, key = _lines(text), _plain(key)
    ends = [len(key), *reversed([found.start() for found in re.finditer(r"[.[]", key)])]
    return next((lines[key[:end]] for end in ends if key[:end] in lines), 1)


def without_table(text: str, name: str) -> str:
    r"""Valid TOML less a top-level table. Comments that follow it stay with what they precede.

    >>> without_table('a = 1\n[b]\nc = [\n2]\n# d\n[d]\n[[b.e]]\nf = 3', "b")
    'a = 1\n# d\n[d]\n'
    """
    keys = {line: re.split(r"[.[]", key)[0] for key, line in _lines(text).items()}
    lines, gone, first = re.findall(r"[^\n]*\n|[^\n]+", text), set[int](), 0
    for token, line in _tokens(text):
        if token != "\n":
            first = (first or line) * (keys[line] == name) if line in keys else first
            gone.update(range(first, line + token.count("\n") + 1) if first else ())
            first = first and line
    return "".join(each for line, each in enumerate(lines, start=1) if line not in gone)


def _plain(key: str) -> str:
    """A first item goes by its list's name, since one value can stand for a list."""
    return key.replace("[1]", "").lstrip(".")


@lru_cache(maxsize=1)
def _lines(text: str) -> dict[str, int]:
    return _Scan(text).lines


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for token in _TOKEN.findall(text):
        if token[0] != "#":
            yield token, line
        line += token.count("\n")
    yield "\n", line


class _Scan:
    def __init__(self, text: str) -> None:
        self.lines: dict[str, int] = {}
        self._rest, self._lists, table = deque(_tokens(text)), Counter[str](), ""
        while self._rest:
            if self._take("["):
                table = self._key("", adds=self._take("["))
            elif not self._take("\n", "]"):
                self._value(self._key(table))

    def _take(self, *wanted: str) -> bool:
        return self._rest[0][0] in wanted and bool(self._rest.popleft())

    def _key(self, path: str, adds: bool = False) -> str:
        while not self._take("=", "]"):
            part, line = self._rest.popleft()
            path += f".{next(iter(tomllib.loads(f'{part} = 0')))}"
            self._lists[path] += adds and self._rest[0][0] == "]"
            path += f"[{self._lists[path]}]" * bool(self._lists[path])
            self.lines.setdefault(_plain(path), line)
        return path

    def _value(self, path: str) -> None:
        if self._take("{"):
            while not self._take("}"):
                if not self._take(",", "\n"):
                    self._value(self._key(path))
        elif self._take("["):
            number = 0
            while not self._take("]"):
                if not self._take(",", "\n"):
                    number += 1
                    item = f"{path}[{number}]"
                    # A list of names keeps its own line.
                    if number > 1 or self._rest[0][0] == "{":
                        self.lines[_plain(item)] = self._rest[0][1]
                    self._value(item)
        else:
            while self._rest[0][0] not in ("]", "}", ",", "\n"):
                self._rest.popleft()
