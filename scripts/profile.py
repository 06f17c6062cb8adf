#!/usr/bin/env python3
"""Profiles the compiler under rustc's constant evaluator, by phase and by function.

rustc logs each MIR statement that it interprets. Steps are counted from that log exactly. Turns are
estimated from it, by a weight for each kind of statement, so the profile is the same on every run;
`cargo run -p wgsl-const-bench` measures them.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LOG = "rustc_const_eval::interpret::step=info,rustc_const_eval::interpret::stack=info"
PHASE = re.compile(r"(lexer::lex|parser::parse|order::sort|check::check|uniformity::analyse|write::write|emit_\w+::emit)$")


@dataclass
class Profile:
    """Costs by (phase, function)."""

    turns: dict[tuple[str, str], float] = field(default_factory=dict)
    steps: Counter[tuple[str, str]] = field(default_factory=Counter)
    calls: Counter[tuple[str, str]] = field(default_factory=Counter)


def weight(statement: str) -> float:
    """What one statement costs, in turns."""
    if statement.startswith("//"):
        return 0.0
    if statement.startswith(("Storage", "goto", "ConstEvalCounter", "PlaceMention", "nop")):
        return 0.025
    if "-> [return" in statement:
        return 2.0 + 0.15 * statement.count("move ")
    if statement.startswith(("assert", "switchInt")):
        return 0.1
    if "discriminant(" in statement:
        return 1.5
    projections = len(re.findall(r"\(\*|\.\d+: |\[_\d+\]| as \w+\)|\d of \d", statement))
    is_aggregate = re.search(r"= (?!&|copy|move|const)[\w:<>', ]*(::\w+|\{|[a-z]Id\(|Value\()|= [(\[]", statement)
    is_copy = re.search(r"= (copy|move) \S+$", statement)
    base = 0.9 if is_aggregate else 0.35 if "WithOverflow" in statement else 0.05 if is_copy else 0.14
    return base + 0.09 * projections


def read(lines: Iterable[str]) -> Profile:
    """Reads rustc's log, in which indentation gives the depth of the stack."""
    profile = Profile()
    stack: list[tuple[str, str]] = [("other", "")] * 300
    weights: dict[str, float] = {}
    depth = 0
    for line in lines:
        head, found, statement = line.partition("interpret::step ")
        if found:
            key = stack[depth]
            cost = weights.get(statement)
            if cost is None:
                cost = weights[statement] = weight(statement)
            profile.turns[key] = profile.turns.get(key, 0.0) + cost
            if statement == "ConstEvalCounter\n":
                profile.steps[key] += 1
            elif statement == "return\n":
                depth = max(depth - 1, 0)
        elif "stack::frame frame=" in head:
            name = re.sub(r"::<[^<>]*(<[^<>]*>)?[^<>]*>|wgsl_const::", "", head.split("frame=")[1].strip())
            phase = PHASE.search(name)
            depth += 1
            stack[depth] = (phase[1].split("::")[0] if phase else stack[depth - 1][0], name)
            profile.calls[stack[depth]] += 1
        elif line.startswith("error"):
            sys.exit(line + "".join(rest for rest in lines if "rustc_const_eval" not in rest))
    return profile


def run(files: list[Path], projections: str) -> Profile:
    """Compiles the files as one shader, in a crate of its own."""
    features = ",".join(name for name in ("hlsl", "glsl") if name in projections)
    subprocess.run(["cargo", "build", "--quiet", "-p", "wgsl-const", f"--features={features}"], cwd=ROOT, check=True)
    library = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug/libwgsl_const.rlib"
    text = "".join(file.read_text() for file in files)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "shader.wgsl").write_text(text)
        item = f'wgsl_const::shader!(include_str!("shader.wgsl"), {projections})'
        Path(folder, "probe.rs").write_text(f"pub static SHADER: wgsl_const::Shader = {item};")
        command = ["rustc", "--edition=2024", "--crate-type=lib", "--emit=metadata", "probe.rs"]
        command += ["--extern", f"wgsl_const={library}"]
        environment = os.environ | {"RUSTC_LOG": LOG}
        with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True) as rustc:
            assert rustc.stderr is not None
            return read(rustc.stderr)


def count_tokens(text: str) -> int:
    """About how many tokens a shader has."""
    code = re.sub(r"//.*|/\*(?s:.*?)\*/", "", text)
    return len(re.findall(r"[\d.]*\d[\w.]*|\w+|->|[-+*/%&|^=!<>]=|&&|\|\||\+\+|--|<<|\S", code))


def main() -> None:
    """Prints the profile."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="WGSL files, joined into one shader")
    parser.add_argument("--projections", default="spirv, msl, wgsl")
    parser.add_argument("--top", type=int, default=12, help="functions to list in each phase")
    arguments = parser.parse_args()
    profile = run(arguments.files, arguments.projections)
    tokens = sum(count_tokens(file.read_text()) for file in arguments.files)

    def row(label: str, keys: list[tuple[str, str]]) -> None:
        turns = sum(profile.turns[key] for key in keys)
        steps = sum(profile.steps[key] for key in keys)
        calls = sum(profile.calls[key] for key in keys)
        print(f"{turns / tokens:8.1f} {steps / tokens:8.1f} {calls:7} {turns / max(calls, 1):8.1f}  {label}")

    print(f"{tokens} tokens\n   turns    steps   calls   turns\n a token  a token           a call")
    for phase in dict.fromkeys(phase for phase, _ in profile.turns):
        keys = sorted((key for key in profile.turns if key[0] == phase), key=lambda key: -profile.turns[key])
        row(phase.upper(), keys)
        for key in keys[: arguments.top]:
            row("  " + key[1], [key])
    row("ALL", list(profile.turns))


if __name__ == "__main__":
    main()
