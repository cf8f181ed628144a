"""Bakes the levels in ../shared, and has its checker judge each export against the level's own triangles."""

import argparse
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
WEND = ROOT / "build" / "wend"
OUTPUT = ROOT / "build" / "check"

LEVELS = {
    Path(level).stem: SHARED / "levels3d" / level
    for level in (
        "dotrecast/dungeon.obj",
        "dotrecast/nav_test.obj",
        "recastnavigation/undulating.obj",
        "dotrecast/house.obj",
        "dotrecast/bridge.obj",
        "three-pathfinding/level.glb",
        "godot-demos/navigation/models/level_mesh/level_mesh.obj",
    )
}
PRESETS = ("indoor", "terrain", "multi-level", "compact")
# The checker's name for each measure, and its heading here.
MEASURES = {
    "regions": "regions",
    "bytes": "bytes",
    "off_floor_percent": "% off floor",
    "in_wall_percent": "% in wall",
    "reach_kept_percent": "% reach",
}


@dataclass(frozen=True)
class Case:
    level: str
    preset: str
    export: str


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False)


def last_line(text: str) -> str:
    return (text.strip().splitlines() or ["no message"])[-1]


def row(case: Case, cells: list[str], verdict: str) -> str:
    return f"{case.level:12}{case.preset:13}{case.export:8}{''.join(f'{cell:>12}' for cell in cells)}  {verdict}"


def judge(case: Case) -> tuple[bool, str]:
    """Whether the case passes, and its row of the table. Its files stay in the build folder, to look into."""
    level, stem = LEVELS[case.level], OUTPUT / f"{case.level}-{case.preset}-{case.export}"
    nav, export = stem.with_suffix(".wend"), stem.with_suffix(".json" if case.export == "json" else ".bin")
    steps: list[list[str | Path]] = [
        [WEND, "bake", level, "--preset", case.preset, "-o", nav],
        [WEND, "export", nav, "--format", case.export, "-o", export],
    ]
    for step in steps:
        if (done := run(*step)).returncode != 0:
            verdict = f"FAILED: {step[1]} ended with {done.returncode}: {last_line(done.stderr)}"
            return False, row(case, ["-"] * len(MEASURES), verdict)

    judged_as = "indoor" if case.preset == "compact" else case.preset
    done = run(sys.executable, SHARED / "tools" / "check_navmesh.py", level, export, "--preset", judged_as)
    stem.with_suffix(".txt").write_text(done.stdout + done.stderr, encoding="utf-8")
    values = dict(re.findall(r"^(\w+) +(\S+)", done.stdout, re.MULTILINE))
    passed = done.returncode == 0
    verdict = f"{'ok' if passed else 'FAILED'}: {last_line(done.stdout or done.stderr)}"
    cells = [f"{round(float(values[name]), 3):.10g}" if name in values else "-" for name in MEASURES]
    return passed, row(case, cells, verdict.removesuffix("; all checks hold"))


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev check", description=__doc__)
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help=f"default: all of {', '.join(LEVELS)}")
    parser.add_argument("--preset", choices=PRESETS, help="default: all")
    parser.add_argument("--jobs", type=int, default=1, help="cases at a time")
    args = parser.parse_args()
    if unknown := [level for level in args.levels if level not in LEVELS]:
        parser.error(f"there is no level {unknown[0]}; choose from {', '.join(LEVELS)}")

    cases = [
        Case(level, preset, export)
        for level in dict.fromkeys(args.levels or LEVELS)
        for preset in ([args.preset] if args.preset else PRESETS)
        for export in (("json", "psx-nav") if preset == "indoor" else ("json",))
    ]
    OUTPUT.mkdir(parents=True, exist_ok=True)
    print(row(Case("level", "preset", "format"), list(MEASURES.values()), "verdict"), flush=True)

    def report(result: tuple[bool, str]) -> bool:
        print(result[1], flush=True)
        return result[0]

    # The first case runs alone, because the checker compiles its reference program on first use.
    results = [report(judge(cases[0]))]
    with ThreadPoolExecutor(args.jobs) as pool:
        results += map(report, pool.map(judge, cases[1:]))
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
