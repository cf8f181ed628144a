#!/usr/bin/env python3
"""Writes the levels of the sample scenes as OBJ files, beside this script. Metres, Y up."""

from pathlib import Path

from make_keep import Mesh, box, merlons, ring, solid, wall


def gatehouse() -> dict[str, Mesh]:
    """A yard, and behind a wall with one door the guard's quarters."""
    return {
        "Ground": box((-9, -0.5, -6), (9, 0, 6)),
        "Wall": wall((-9, -1), (0.4, -1), 0, 1.4) + wall((3.6, -1), (9, -1), 0, 1.4),
        "Arch": box((0.4, 0, -1.4), (1, 2.9, -0.6))
        + box((3, 0, -1.4), (3.6, 2.9, -0.6))
        + box((1, 2.4, -1.25), (3, 2.9, -0.75)),
        "Ramparts": wall((-9, -5.75), (9, -5.75), 0, 2.2)
        + merlons((-9, -5.75), (9, -5.75), 2.2)
        + wall((-8.75, -5.5), (-8.75, -1.25), 0, 2.2),
        "Screen": wall((-3, -5.5), (-3, -3.2), 0, 1.4),
        "Barrels": solid(ring((7.6, -4.6), 0.4, 1), 0) + solid(ring((6.7, -4.9), 0.4, 1), 0),
        "Well": solid(ring((4.2, 2.2), 0.45, 0.9), 0),
        "Door": box((1, 0, -1.1), (3, 2.4, -0.9)),
        "Doorway": box((1, -0.2, -1.6), (3, 2, -0.4)),
        "Plate": box((-3.8, 0, 1.7), (-2.2, 0.3, 3.3)),
        "Threshold": box((1, 0, -0.1), (3, 0.3, 0.5)),
        "Start": box((-7.7, 0, 4.3), (-7.3, 1.8, 4.7)),
    }


def terrace() -> dict[str, Mesh]:
    """Low ground and high ground, with a shaft between them for the lift."""
    return {
        "Ground": box((-8, -0.5, -1), (8, 0, 5)) + box((-8, -0.5, -5), (-1.5, 0, -1)),
        "Terrace": box((1.5, -0.5, -5), (8, 3, -1)),
        "Parapet": merlons((1.5, -4.75), (8, -4.75), 3),
        "Frame": box((-1.5, -0.5, -5), (1.5, 4.2, -4.6)),
        "Pillar": solid(ring((-3.6, 1), 0.45, 2), 0),
        "Start": box((5.8, 0, 3.3), (6.2, 1.8, 3.7)),
    }


def lift() -> dict[str, Mesh]:
    return {"Deck": box((-1.4, -0.3, -1.7), (1.4, 0, 1.7))}


def storeroom() -> dict[str, Mesh]:
    """Two rooms, with a narrow door on the straight way between them and a wide one further off."""
    return {
        "Ground": box((-8, -0.5, -5), (8, 0, 5)),
        "Wall": wall((-8, 0), (-4.8, 0), 0, 1.2) + wall((-3.2, 0), (2.5, 0), 0, 1.2) + wall((5.5, 0), (8, 0), 0, 1.2),
        "Barrels": solid(ring((6.8, -3.8), 0.4, 1), 0) + solid(ring((5.9, -4.1), 0.4, 1), 0),
    }


def to_obj(objects: dict[str, Mesh]) -> str:
    lines = ["# Written by make_scene_levels.py."]
    count = 0
    for name, mesh in objects.items():
        numbers = {corner: count + i for i, corner in enumerate(dict.fromkeys(c for t in mesh for c in t), 1)}
        count += len(numbers)
        lines.append(f"o {name}")
        lines += ["v " + " ".join(f"{round(value, 3) + 0.0:g}" for value in corner) for corner in numbers]
        lines += ["f " + " ".join(str(numbers[corner]) for corner in triangle) for triangle in mesh]
    return "\n".join(lines) + "\n"


def main() -> None:
    for level in (gatehouse, terrace, lift, storeroom):
        Path(__file__).with_name(f"{level.__name__}.obj").write_text(to_obj(level()), newline="\n")


if __name__ == "__main__":
    main()
