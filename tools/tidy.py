"""Runs clang-tidy on C++ sources, several of a folder at a time.

Most of clang-tidy's time goes on the headers, so sources are joined end to end and share that cost. Joining can cause
findings of its own, so a batch that fails is halved until it passes or one file is to blame.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

MOST_IN_A_BATCH = 10
# The analyzer gives up on a function after this many states. Its default takes longer than all the other checks.
ANALYZER_STATES = 40000
COMMAND = ["clang-tidy-16", "--quiet", "--extra-arg=-Wno-unknown-warning-option", "--extra-arg=-fno-caret-diagnostics"]
COMMAND += [f"--extra-arg={arg}" for arg in ("-Xclang", "-analyzer-config", "-Xclang", f"max-nodes={ANALYZER_STATES}")]
TOP_LEVEL_NAME = re.compile(
    r"^(?:(?:struct|class|enum class|using) (\w+)\b(?!:)|(?!namespace)[\w\[][^=({\n]* (\w+)(?: =|[({]))", re.MULTILINE
)
PREPROCESSOR_LOGIC = re.compile(r"^#(if|define|undef)", re.MULTILINE)


@dataclass
class Batch:
    flags: list[str]
    files: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def read_flags(build: Path) -> dict[Path, list[str]]:
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags[Path(entry["file"]).resolve()] = words[1 : words.index("-o")]
    return flags


def plan(files: list[Path], flags: dict[Path, list[str]]) -> list[Batch]:
    """Puts each file in the first batch that has its folder, its flags and none of its names."""
    batches: list[Batch] = []
    alone: list[Batch] = []
    for file in files:
        text = file.read_text()
        if file not in flags or PREPROCESSOR_LOGIC.search(text):
            alone.append(Batch([], [file]))
            continue
        names = {kind or other for kind, other in TOP_LEVEL_NAME.findall(text)}
        for batch in batches:
            alike = batch.files[0].parent == file.parent and batch.flags == flags[file]
            if alike and len(batch.files) < MOST_IN_A_BATCH and not names & batch.names:
                break
        else:
            batch = Batch(flags[file])
            batches.append(batch)
        batch.files.append(file)
        batch.names |= names
    return alone + sorted(batches, key=lambda batch: -len(batch.files))


def join(files: list[Path]) -> str:
    lines: list[str] = []
    for file in files:
        included = {line for line in lines if line.startswith("#include")}
        lines += [line for line in file.read_text().splitlines() if line not in included]
    return "\n".join(lines) + "\n"


def check(files: list[Path], flags: list[str], build: Path) -> str:
    """What clang-tidy objects to."""
    in_tests = files[0].is_relative_to(Path.cwd() / "tests")
    command = COMMAND + (["--checks=-clang-analyzer-*"] if in_tests else [])
    if len(files) == 1:
        ran = subprocess.run([*command, "-p", str(build), str(files[0])], capture_output=True, text=True)
        return f"{ran.stdout}{ran.stderr}{files[0]} failed\n" if ran.returncode != 0 else ""

    with tempfile.TemporaryDirectory(dir=build) as folder:
        joined = Path(folder) / "joined.cpp"
        joined.write_text(join(files))
        arguments = [str(joined), "--", *flags, f"-iquote{files[0].parent}", "-Wno-error"]
        only_compile = [*COMMAND, "--checks=-*,misc-unused-alias-decls"]
        if all(
            subprocess.run(step + arguments, capture_output=True).returncode == 0 for step in (only_compile, command)
        ):
            return ""
    return check(files[0::2], flags, build) + check(files[1::2], flags, build)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="the folder with compile_commands.json")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=Path, nargs="*")
    arguments = parser.parse_args()
    build = arguments.build.resolve()

    def passes(batch: Batch) -> bool:
        report = check(batch.files, batch.flags, build)
        print(report, end="", flush=True)
        return not report

    with ThreadPoolExecutor(arguments.jobs) as pool:
        outcomes = list(pool.map(passes, plan([file.resolve() for file in arguments.files], read_flags(build))))
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
