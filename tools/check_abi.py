"""Fails if the C API has changed in a way that would break a program built against the recorded one.

New functions, types and constants are compatible, and so are new fields past the end of a struct that has a size.
They too fail until they are recorded, so that nothing is released that could later change unnoticed.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from c_header import HEADER, Function, Header, HeaderError, parse

BASELINE = HEADER.parents[2] / "bindings" / "c" / "abi.txt"
PREFACE = "# What programs rely on, from `tools/check_abi.py --record`. Bytes are for 64-bit and 32-bit pointers.\n"

Facts = dict[str, str]


def signature(function: Function) -> str:
    """With names: they tell apart parameters of one type, and the bindings' callers use them."""
    parameters = [
        f"{each.type[:-1]} {each.name}[]" if each.array else f"{each.type} {each.name}" for each in function.parameters
    ]
    return f"{function.result.type} ({', '.join(parameters)})"


def facts_of(header: Header) -> Facts:
    facts = {f"constant {constant.name}": str(constant.value) for constant in header.constants}
    facts |= {f"type {name}": alias.base for name, alias in header.aliases.items()}
    facts |= {f"type {name}": "opaque" for name in header.handles}
    facts |= {f"type {name}": signature(callback) for name, callback in header.callbacks.items()}
    for name, struct in header.structs.items():
        wide, narrow = header.layout(struct, 8), header.layout(struct, 4)
        facts[f"{'settings' if struct.grows else 'struct'} {name}"] = f"{wide.size} {narrow.size}"
        for member, *offsets in zip(struct.fields, wide.offsets, narrow.offsets):
            facts[f"field {name}.{member.name}"] = f"{member.type} at {offsets[0]} {offsets[1]}"
    return facts | {f"function {name}": signature(function) for name, function in header.functions.items()}


def byte_counts(fact: str) -> list[int]:
    return [int(word) for word in fact.split()[-2:]]


def faults(old: Facts, new: Facts) -> Iterator[str]:
    for key, was in old.items():
        if key not in new:
            yield f"{key} is gone"
        elif new[key] != was and not key.startswith("settings "):
            yield f"{key} was {was}, and is now {new[key]}"
    for key, fact in new.items():
        if key in old or not key.startswith("field "):
            continue
        owner = key.removeprefix("field ").split(".")[0]
        if f"struct {owner}" in old:
            yield f"{key} is new in a struct that has no size; add a new struct instead"
        end = old.get(f"settings {owner}")
        if end and any(offset < size for offset, size in zip(byte_counts(fact), byte_counts(end))):
            yield f"{key} lies within an older caller's struct, which ends at {end}; begin with an 8-byte field"


def unrecorded(old: Facts, new: Facts) -> list[str]:
    return [f"{key} is not recorded; to keep it for good, pass --record" for key in new if old.get(key) != new[key]]


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--header", type=Path, default=HEADER)
    parser.add_argument("--baseline", type=Path, default=BASELINE)
    parser.add_argument("--record", action="store_true", help="if it passes, keep the additions for good too")
    arguments = parser.parse_args(argv)
    try:
        new = facts_of(parse(arguments.header.read_text(encoding="utf-8")))
    except HeaderError as error:
        print(f"{arguments.header}: {error}")
        return 1
    first = arguments.record and not arguments.baseline.exists()
    lines = [] if first else arguments.baseline.read_text(encoding="utf-8").splitlines()
    old = dict(line.split(": ", 1) for line in lines if not line.startswith("#"))
    found = list(faults(old, new))
    if not found and not arguments.record:
        found = unrecorded(old, new)
    for fault in found:
        print(f"{arguments.header}: {fault}")
    if arguments.record and not found:
        arguments.baseline.write_text(PREFACE + "".join(f"{key}: {new[key]}\n" for key in new), encoding="utf-8")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
