#!/usr/bin/env python3
"""Gathers the project's own modules into the fuzzer's corpus, and writes its dictionary."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
ROOT = FUZZ.parent
ENTRY_POINT = re.compile(r"@\s*(compute|fragment|vertex)")
# Other than one that names a file, and so starts a module.
COMMENT = re.compile(r"//(?!.*\.w[ge]sl$).*\n\s*", re.MULTILINE)


def read(pattern: str) -> Iterator[str]:
    return (path.read_text() for path in sorted(ROOT.glob(pattern)))


def with_imports(family: Path) -> str:
    """A family and the shared modules that it reaches, each after a line that names it."""
    text, names = family.read_text(), set[str]()
    while unseen := set(re.findall(r"import (?:shared|package|super)::(\w+)", text)) - names:
        for name in sorted(unseen):
            text += f"// shared:{name}.wesl\n" + (family.parent / f"shared/{name}.wesl").read_text()
        names |= unseen
    return text


def modules() -> Iterator[str]:
    for pattern in ("tests/**/*.wgsl", "gpu/**/*.wgsl", "fuzz/findings/*.wgsl", "fuzz/seeds/*.wesl"):
        yield from read(pattern)
    yield from map(with_imports, sorted(ROOT.glob("families/shaders/*.wesl")))
    for page in read("docs/*.md"):
        yield from re.findall(r"```w[ge]sl\n(.*?)```", page, re.DOTALL)
    for table in read("tests/tests/**/*.txt"):
        yield from re.findall(r"^(?:ok|WC\d+) (.*)", table, re.MULTILINE)
    for rust in read("tests/tests/**/*.rs"):
        for literal in re.findall(r'"((?:[^"\\]|\\.)*)"', rust, re.DOTALL):
            if ENTRY_POINT.search(literal):
                yield literal.replace("{{", "{").replace("}}", "}") if "{{" in literal else literal


def reachable(module: str) -> str:
    """Only what an entry point reaches gets to the emitters, so give the module one."""
    if ENTRY_POINT.search(module):
        return module
    calls = "".join(f"{name}();" for name in re.findall(r"fn (\w+)\(\)", module))
    return f"{module}\n@compute @workgroup_size(1) fn entry(){{{calls}}}"


def main() -> None:
    corpus = FUZZ / "corpus" / "compile"
    corpus.mkdir(parents=True, exist_ok=True)
    seeds = {reachable(COMMENT.sub("", module)).encode() for module in modules()}
    for seed in seeds:
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    words = set((ROOT / "tests/kit/src/classes.txt").read_text().split())
    words.update(re.findall(r"@\w+|enable \w+;|requires \w+;", b" ".join(seeds).decode()))
    words.update(["import", "package::", "super::", "constants::N", "::*", "as", "public", "private", "@if(A)", "@elif(B)"])
    words.update(["/*", "*/", "//", "->", r"\x0d\x0a", r"\xef\xbb\xbf", r"\xe2\x80\xa8", r"\xc3\xa9"])
    (corpus.parent / "dictionary").write_text("".join(f'"{word}"\n' for word in sorted(words)))
    print(f"{len(seeds)} seeds, {len(words)} words")


if __name__ == "__main__":
    main()
