"""Runs clang-tidy on C++ sources, a unit of the build at a time.

Most of clang-tidy's time goes on the headers, so the sources of a unit share that cost. They are joined end to end and
not included, since the analyzer and several checks look only at the main file.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# The analyzer gives up on a function after this many states. Its default takes longer than all the other checks.
ANALYZER_STATES = 40000
COMMAND = ["clang-tidy-22", "--quiet", "--extra-arg=-Wno-unknown-warning-option"]
COMMAND += [f"--extra-arg={arg}" for arg in ("-Xclang", "-analyzer-config", "-Xclang", f"max-nodes={ANALYZER_STATES}")]


@dataclass
class Unit:
    flags: list[str]
    files: list[Path]


def read_units(build: Path, wanted: set[Path]) -> list[Unit]:
    """The build's units, cut down to the wanted files, the largest first. A file of no unit has no flags."""
    units = []
    left = set(wanted)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        joins = source.parent.name == "Unity"
        sources = [Path(name) for name in re.findall(r'#include "(.*)"', source.read_text())] if joins else [source]
        words = shlex.split(entry["command"])
        units.append(Unit(words[1 : words.index("-o")], [file for file in sources if file.resolve() in left]))
        left -= {file.resolve() for file in sources}
    units += [Unit([], [file]) for file in sorted(left)]
    return sorted((unit for unit in units if unit.files), key=lambda unit: -sum(f.stat().st_size for f in unit.files))


def join(files: list[Path]) -> tuple[str, list[str]]:
    """The text, and where each of its lines is from."""
    lines: list[str] = []
    places: list[str] = []
    for file in files:
        included = {line for line in lines if line.startswith("#include")}
        for number, line in enumerate(file.read_text().splitlines(), 1):
            lines.append(f"{line}  // NOLINT(readability-duplicate-include)" if line in included else line)
            places.append(f"{file}:{number}")
    return "\n".join(lines) + "\n", places


def check(unit: Unit, build: Path) -> str:
    """What clang-tidy objects to."""
    first = unit.files[0]
    command = COMMAND + (["--checks=-clang-analyzer-*"] if first.is_relative_to(Path.cwd() / "tests") else [])
    with tempfile.TemporaryDirectory(dir=build) as folder:
        joined = Path(folder) / "joined.cpp"
        text, places = join(unit.files)
        joined.write_text(text)
        command.append(str(joined if len(unit.files) > 1 else first))
        command += ["--", *unit.flags, f"-iquote{first.parent}", "-Wno-error"] if unit.flags else ["-p", str(build)]
        ran = subprocess.run(command, capture_output=True, text=True)
    report = re.sub(
        rf"{re.escape(str(joined))}:(\d+)", lambda found: places[int(found[1]) - 1], ran.stdout + ran.stderr
    )
    report = re.sub(r"(?m)^ *\d* \| .*\n", "", report)  # Quoted lines have the joined file's numbers.
    return f"{report}{first.parent} failed\n" if ran.returncode != 0 else ""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="the folder with compile_commands.json")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", type=Path, nargs="*")
    arguments = parser.parse_args()
    build = arguments.build.resolve()

    def passes(unit: Unit) -> bool:
        report = check(unit, build)
        print(report, end="", flush=True)
        return not report

    with ThreadPoolExecutor(arguments.jobs) as pool:
        outcomes = list(pool.map(passes, read_units(build, {file.resolve() for file in arguments.files})))
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
