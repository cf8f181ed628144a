#!/usr/bin/env python3
"""Writes keep.glb, the sample level: a small keep with a courtyard, a tower and some hills. Metres, Y up."""

import argparse
import json
import math
import struct
from dataclasses import dataclass, field
from pathlib import Path

Point = tuple[float, float, float]
Spot = tuple[float, float]  # x and z
Triangle = tuple[Point, Point, Point]
Mesh = list[Triangle]

RISER, TREAD, STEPS = 0.18, 0.3, 18
STOREY = RISER * STEPS
WALL = 0.5  # Thinner than the agent, so that the top of a wall is no floor.
DOOR_HEIGHT = 2.3
BASE = -0.8
COLORS = {
    "stone": (0.52, 0.5, 0.46, 1),
    "paving": (0.36, 0.34, 0.3, 1),
    "wood": (0.36, 0.2, 0.09, 1),
    "grass": (0.16, 0.33, 0.1, 1),
    "cloth": (0.55, 0.07, 0.06, 1),
    "marker": (0.2, 0.6, 1, 0.15),
}


@dataclass
class Thing:
    name: str
    material: str
    mesh: Mesh
    extras: dict[str, str] = field(default_factory=dict)


def fan(corners: list[Point]) -> Mesh:
    return [(corners[0], corners[i - 1], corners[i]) for i in range(2, len(corners))]


def sides(bottom: list[Point], top: list[Point]) -> Mesh:
    """The band between two rings that run counter-clockwise, seen from above."""
    quads = [[bottom[i - 1], bottom[i], top[i], top[i - 1]] for i in range(len(top))]
    return [triangle for quad in quads for triangle in fan(quad) if len(set(triangle)) == 3]


def solid(top: list[Point], low: float) -> Mesh:
    """A closed solid from a convex top, counter-clockwise from above, down to a height."""
    bottom = [(x, low, z) for x, _, z in top]
    return fan(top) + sides(bottom, top) + fan(bottom[::-1])


def box(low: Point, high: Point) -> Mesh:
    (x0, y0, z0), (x1, y1, z1) = low, high
    return solid([(x0, y1, z0), (x0, y1, z1), (x1, y1, z1), (x1, y1, z0)], y0)


def ring(centre: Spot, radius: float, y: float, count: int = 8, turn: float = 0.5) -> list[Point]:
    angles = [-math.tau * (i + turn) / count for i in range(count)]
    return [(centre[0] + radius * math.cos(a), y, centre[1] + radius * math.sin(a)) for a in angles]


def cone(centre: Spot, radius: float, low: float, high: float) -> Mesh:
    rim = ring(centre, radius, low)
    return sides(rim, [(centre[0], high, centre[1])] * len(rim)) + fan(rim[::-1])


def along(start: Spot, end: Spot, metres: float) -> Spot:
    share = metres / math.dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def slab(start: Spot, end: Spot, low: float, high: float, thickness: float = WALL) -> Mesh:
    """A box that stands on the line between two spots."""
    scale = thickness / 2 / math.dist(start, end)
    dx, dz = (start[1] - end[1]) * scale, (end[0] - start[0]) * scale
    corners = [(start, 1), (end, 1), (end, -1), (start, -1)]
    return solid([(x + dx * side, high, z + dz * side) for (x, z), side in corners], low)


def wall(start: Spot, end: Spot, low: float, high: float, door: tuple[float, float] | None = None) -> Mesh:
    """`door` gives the two sides of a doorway, in metres from the start."""
    if door is None:
        return slab(start, end, low, high)
    near, far = along(start, end, door[0]), along(start, end, door[1])
    return slab(start, near, low, high) + slab(near, far, low + DOOR_HEIGHT, high) + slab(far, end, low, high)


def merlons(start: Spot, end: Spot, y: float) -> Mesh:
    length = math.dist(start, end)
    parts = 2 * round(length / 1.5) + 1
    spots = [along(start, end, length * i / parts) for i in range(parts + 1)]
    return [triangle for i in range(0, parts, 2) for triangle in slab(spots[i], spots[i + 1], y, y + 0.5)]


def battlement(start: Spot, end: Spot, low: float, high: float, door: tuple[float, float] | None = None) -> Mesh:
    return wall(start, end, low, high, door) + merlons(start, end, high)


def hill_height(x: float, z: float) -> float:
    hills = [(18, -8, 7.5, 1.7), (17, 9, 7, 1.2)]
    height = sum(top * math.exp(-2 * (math.dist((x, z), (cx, cz)) / reach) ** 2) for cx, cz, reach, top in hills)
    return height * min(1, (x - 8) / 4)


def hills() -> Mesh:
    grid: list[list[Point]] = [[(x, hill_height(x, z), z) for z in range(-15, 16, 5)] for x in range(8, 21, 4)]
    cells = [(i, j) for i in range(len(grid) - 1) for j in range(len(grid[0]) - 1)]
    top = [t for i, j in cells for t in fan([grid[i][j], grid[i][j + 1], grid[i + 1][j + 1], grid[i + 1][j]])]
    rim = grid[0][:-1] + [row[-1] for row in grid[:-1]] + grid[-1][:0:-1] + [row[0] for row in grid[:0:-1]]
    bottom = [((c[0], BASE, c[2]), (b[0], BASE, b[2]), (a[0], BASE, a[2])) for a, b, c in top]
    return top + sides([(x, BASE, z) for x, _, z in rim], rim) + bottom


def tree(spot: Spot) -> Mesh:
    y = hill_height(*spot)
    trunk = solid(ring(spot, 0.3, y + 2.6, 4), y - 0.5)
    return trunk + cone(spot, 1.3, y + 2.5, y + 4.7) + cone(spot, 0.95, y + 3.7, y + 5.7)


def keep() -> list[Thing]:
    """A hall open to the sky, whose stairs lead to a storey over the armoury."""
    west, east, north, south, middle = -19.75, -5.25, -14.75, -4.25, -11.75
    foot, parapet, eaves = -12 - TREAD * STEPS, STOREY + 0.7, STOREY + 2.7
    steps = [box((foot + TREAD * i, 0, -14.5), (foot + TREAD * (i + 1), RISER * (i + 1), -12.5)) for i in range(STEPS)]
    pillars = [solid(ring((x, -8.5), 0.4, STOREY, 4), 0) for x in (-17.2, -14.4)]
    chamber = wall((middle, -11.5), (east, -11.5), STOREY, eaves, door=(3.2, 5))
    chamber += wall((east, north), (east, -11.25), STOREY, eaves) + wall((-12, north), (-5, north), STOREY, eaves)
    parapets = battlement((-12, south), (-5, south), STOREY, parapet)
    for x, z0, z1 in [(middle, -11.75, -4.5), (east, -11.25, -9.7), (east, -7.3, -4.5)]:
        parapets += wall((x, z0), (x, z1), STOREY, parapet)
    back = battlement((-20, north), (-12, north), 0, eaves - 0.5) + wall((-12, north), (-5, north), 0, STOREY)
    front = battlement((-20, south), (-12, south), 0, STOREY, door=(3, 5.4))
    front += wall((-12, south), (-5, south), 0, STOREY)
    return [
        Thing("North wall", "stone", back),
        Thing("West wall", "stone", battlement((west, -14.5), (west, -4.5), 0, STOREY)),
        Thing("South wall", "stone", front),
        Thing("East wall", "stone", wall((east, -14.5), (east, -4.5), 0, STOREY, door=(5, 7))),
        Thing("Inner wall", "stone", wall((middle, -14.5), (middle, -4.5), 0, STOREY, door=(6.5, 8.3))),
        Thing("Stairs", "stone", [triangle for step in steps for triangle in step]),
        Thing("Pillars", "stone", [triangle for pillar in pillars for triangle in pillar]),
        Thing("Upper floor", "wood", box((-11.5, STOREY - 0.3, -14.5), (-5.5, STOREY, -4.5))),
        Thing("Guardroom walls", "stone", chamber),
        Thing("Parapets", "stone", parapets),
    ]


def tower() -> list[Thing]:
    """Reached by the bridge from the keep, and by the ramp from the courtyard."""
    centre, radius = (4.0, -8.5), 3.2
    reach = radius * math.cos(math.pi / 8)
    rim = [(x, z) for x, _, z in ring(centre, radius - WALL / 2, 0)]
    open_sides = (4, 6)
    parapet = [t for i in range(8) if i not in open_sides for t in battlement(rim[i - 1], rim[i], STOREY, STOREY + 0.6)]
    head = centre[1] + reach
    ramp = solid([(2.8, STOREY, head), (2.8, 0, head + 9), (5.2, 0, head + 9), (5.2, STOREY, head)], -0.1)
    return [
        Thing("Tower", "stone", solid(ring(centre, radius, STOREY), 0)),
        Thing("Tower parapet", "stone", parapet),
        Thing("Bridge", "wood", box((-5, STOREY - 0.3, -9.7), (centre[0] - reach, STOREY, -7.3))),
        Thing("Ramp", "stone", ramp),
    ]


def grounds() -> list[Thing]:
    crates = [((-3.9, -13.9), 0.0), ((-2.6, -13.8), 0.2), ((-3.8, -12.6), 0.85)]
    turret = (-1.5, 10.0)
    return [
        Thing("Courtyard", "paving", box((-20, BASE, -15), (8, 0, 15))),
        Thing("Hills", "grass", hills()),
        Thing("Curtain wall", "stone", battlement((-19.75, -4), (-19.75, 3.1), 0, 2)),
        Thing("Diagonal wall", "stone", battlement((-19.75, 3), (-12.75, 10), 0, 2)),
        Thing("Gate wall", "stone", battlement((-12.9, 10), (-2.4, 10), 0, 2.8, door=(3.8, 6.8))),
        Thing("Turret", "stone", solid(ring(turret, 1.2, 3.8), 0) + cone(turret, 1.5, 3.8, 6.2)),
        # Just too high to step on, so that the bake has advice to give.
        Thing("Ledge", "stone", box((-13, 0, 0), (-8, 0.5, 3.5))),
        Thing("Crates", "wood", [t for spot, turn in crates for t in solid(ring(spot, 0.8, 1.1, 4, 0.5 + turn), 0)]),
        Thing("Trees", "grass", tree((17.5, -11.5)) + tree((17, 5))),
    ]


def marker(name: str, role: str, low: Point, high: Point, **extras: str) -> Thing:
    return Thing(name, "marker", box(low, high), {"wend_role": role, **extras})


def markers() -> list[Thing]:
    return [
        marker("Start", "spawn", (-7.9, 0, 12.7), (-7.3, 1.8, 13.3)),
        marker("Hall", "room", (-19.5, 0, -14.5), (-12, 2.6, -4.5)),
        marker("Armoury", "room", (-11.5, 0, -14.5), (-5.5, 2.6, -4.5)),
        marker("Guardroom", "room", (-11.5, STOREY, -14.5), (-5.5, STOREY + 2.6, -11.75)),
        marker("Gate alarm", "trigger", (-9.1, 0, 8.8), (-6.1, 2.3, 11.2)),
        marker("Lookout", "platform", (1, STOREY - 0.1, -11.5), (7, STOREY + 0.3, -5.5)),
        marker("Drop", "walk_off", (-5, STOREY - 0.1, -8), (1, STOREY + 0.3, -7)),
        marker("Puddle", "tag_volume", (1, -0.1, 6), (6, 0.3, 9.5), tag="mud"),
        Thing("Hall door", "wood", box((-17, 0, -4.3), (-14.6, DOOR_HEIGHT, -4.2)), {"wend_role": "dynamic"}),
        Thing("Banner", "cloth", box((-9.2, 0.8, -4), (-7.8, 3.2, -3.95)), {"wend_role": "ignored"}),
    ]


def material(name: str) -> dict[str, object]:
    shading = {"baseColorFactor": COLORS[name], "metallicFactor": 0}
    return {"name": name, "pbrMetallicRoughness": shading, "alphaMode": "BLEND" if COLORS[name][3] < 1 else "OPAQUE"}


def to_glb(things: list[Thing]) -> bytes:
    binary = bytearray()
    views: list[dict[str, object]] = []
    accessors: list[dict[str, object]] = []

    def add_accessor(data: bytes, target: int, **fields: object) -> int:
        views.append({"buffer": 0, "byteOffset": len(binary), "byteLength": len(data), "target": target})
        accessors.append({"bufferView": len(views) - 1, **fields})
        binary.extend(data + bytes(-len(data) % 4))
        return len(accessors) - 1

    def add_mesh(thing: Thing) -> dict[str, object]:
        # Steps of 1/4096 are exact as floats, and hide the last bits of each platform's sines.
        corners = [tuple(round(value * 4096) / 4096 for value in corner) for t in thing.mesh for corner in t]
        index_of = {corner: index for index, corner in enumerate(dict.fromkeys(corners))}
        bounds = {"min": [min(axis) for axis in zip(*corners)], "max": [max(axis) for axis in zip(*corners)]}
        points = b"".join(struct.pack("<3f", *corner) for corner in index_of)
        order = b"".join(struct.pack("<H", index_of[corner]) for corner in corners)
        positions = add_accessor(points, 34962, componentType=5126, type="VEC3", count=len(index_of), **bounds)
        indices = add_accessor(order, 34963, componentType=5123, type="SCALAR", count=len(corners))
        paint = list(COLORS).index(thing.material)
        primitive = {"attributes": {"POSITION": positions}, "indices": indices, "material": paint}
        return {"name": thing.name, "primitives": [primitive]}

    meshes = [add_mesh(thing) for thing in things]
    nodes = [{"name": t.name, "mesh": i, **({"extras": t.extras} if t.extras else {})} for i, t in enumerate(things)]
    document = {
        "asset": {"version": "2.0", "generator": "make_keep.py"},
        "scene": 0,
        "scenes": [{"name": "Keep", "nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": [material(name) for name in COLORS],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(binary)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN\0") + binary
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, nargs="?", default=Path(__file__).with_name("keep.glb"))
    parser.parse_args().output.write_bytes(to_glb(keep() + tower() + grounds() + markers()))


if __name__ == "__main__":
    main()
