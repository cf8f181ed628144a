"""Counts the instructions of the console runtime under qemu-mipsel, and holds them to their budgets."""

import argparse
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

LEAST_STEP_RATIO = 10
BUDGETS = {"console longest path": 100_000, "console slowest path": 100_000, "console slice": 5000, "block slice": 5000}


def stretches(log: Iterable[bytes]) -> list[int]:
    """The log has a line for each instruction, which ends with its function's name."""
    counts, start = [], 0
    for number, line in enumerate(log):
        if line.endswith(b" count_from_here\n"):
            start = number + 1
        elif line.endswith(b" count_to_here\n") and start:
            counts.append(number - start)
            start = 0
    return counts


def measure(program: Path) -> dict[str, list[int]]:
    usage = subprocess.run(["qemu-mipsel", "-h"], capture_output=True, text=True, check=False).stdout
    one_at_a_time = "-one-insn-per-tb" if "-one-insn-per-tb" in usage else "-singlestep"
    with tempfile.TemporaryFile("w+") as output:
        command = ["qemu-mipsel", one_at_a_time, "-d", "exec,nochain", str(program)]
        with subprocess.Popen(command, stdout=output, stderr=subprocess.PIPE) as emulator:
            counts = stretches(emulator.stderr or [])
        output.seek(0)
        names = output.read().splitlines()
    if emulator.returncode != 0 or len(names) != len(counts):
        sys.exit(f"{program} failed with status {emulator.returncode}: {names[-1] if names else 'no output'}")
    by_name = defaultdict(list)
    for name, count in zip(names, counts):
        by_name[name].append(count)
    return by_name


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="console/scenes/counts.cpp, built for MIPS")
    parser.add_argument("--budgets", action="store_true", help="fail if one is missed")
    args = parser.parse_args(argv)
    counts = measure(args.program)
    print(f"{'instructions':28}{'times':>8}{'mean':>10}{'most':>10}")
    for name, each in counts.items():
        print(f"{name:28}{len(each):8}{mean(each):10,.0f}{max(each):10,}")
    ratio = mean(counts["stock scan"]) / mean(counts["console step"])
    print(f"a step is {ratio:.1f} times as cheap as the stock scan")
    if not args.budgets:
        return 0
    faults = [f"{name} is over {budget:,}" for name, budget in BUDGETS.items() if max(counts[name]) > budget]
    if ratio < LEAST_STEP_RATIO:
        faults.append(f"a step must be {LEAST_STEP_RATIO} times as cheap as the stock scan")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
