"""Checks that each layer includes and links only the layers and libraries that it may use, and is portable."""

import argparse
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from portability import portability_faults

RUNTIME_LAYERS = {"core", "navmesh", "collision", "platformer", "steering"}
LAYERS: dict[str, set[str]] = {
    "core": set(),
    "navmesh": {"core"},
    "bake": {"core", "navmesh"},
    "collision": {"core"},
    "platformer": {"core"},
    "steering": {"core"},
    "world": RUNTIME_LAYERS,
    "formats": RUNTIME_LAYERS | {"bake", "world"},
    "script": RUNTIME_LAYERS | {"world"},  # World's headers speak in the types of the layers below it.
}


@dataclass(frozen=True)
class Library:
    headers: str  # A pattern for what stands in an #include.
    targets: str  # A pattern for its CMake targets.
    only_in: str | None = None  # The one layer that may use it.
    public: bool = False  # A public header may include it, so every game needs it too.


LIBRARIES = {
    "the standard library": Library(r"[a-z_0-9]+", r"Threads::Threads", public=True),
    "glm": Library(r"glm/.+", r"glm::glm", public=True),
    "tl-expected": Library(r"tl/expected\.hpp", r"tl::expected", public=True),
    "fmt": Library(r"fmt/.+", r"fmt::fmt"),
    "Highway": Library(r"hwy/.+", r"hwy::hwy"),
    "Clipper": Library(r"clipper\.hpp", r"wend_clipper", "platformer"),
    "nlohmann-json": Library(r"nlohmann/.+", r"nlohmann_json::nlohmann_json", "formats"),
    "fast_float": Library(r"fast_float/.+", r"wend_fast_float", "formats"),
    "meshoptimizer": Library(r"meshoptimizer\.h", r"meshoptimizer::meshoptimizer", "formats"),
    "pugixml": Library(r"pugixml\.hpp", r"pugixml::pugixml", "formats"),
    "stb": Library(r"stb/.+", r"wend_stb", "formats"),
    "Lua": Library(r"(lua|lauxlib|lualib)\.h", r"wend_lua", "script"),
    "giflib": Library(r"gif_lib\.h", r"GIF::GIF", "formats"),
    "Assimp": Library(r"assimp/.+", r"assimp::assimp", "formats"),
    "zstd": Library(r"zstd\.h", r"zstd::\w+", "formats"),
    "the console runtime": Library(r"wend_console\.h|runtime/format\.hpp", r"wend::console", "formats"),
    "Draco": Library(r"draco/.+", r"draco::\w+", "formats"),
}

INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')
C_HEADER = "include/wend/wend.h"  # It lies above the layers, and no layer may include it.
SOURCE_SUFFIXES = {".cpp", ".hpp", ".h", ".inc"}


@dataclass(frozen=True)
class Place:
    layer: str
    public: bool


def place_of(path: Path, root: Path) -> Place | None:
    for folder, public in ((root / "include" / "wend", True), (root / "src", False)):
        if path.is_relative_to(folder):
            return Place(path.relative_to(folder).parts[0], public)
    return None


def layer_fault(user: str, used: str) -> str | None:
    return None if used == user or used in LAYERS[user] else f"{user} may not use the layer {used}"


def library_fault(user: str, name: str | None) -> str | None:
    if name is None:
        return "not a known library; portable ones are listed in tools/check_layers.py"
    return None if LIBRARIES[name].only_in in (None, user) else f"{user} may not use {name}"


def include_fault(header: str, file: Path, user: Place, root: Path) -> str | None:
    for folder in (file.parent, root / "include", root / "src"):
        if (folder / header).is_file():
            used = place_of((folder / header).resolve(), root)
            if used is None or folder / header == root / C_HEADER:
                return "outside the layers"
            if not used.public and (user.public or used.layer != user.layer):
                return f"private to the sources of {used.layer}"
            if user.public and (folder / header).parent.name == "internal" and file.parent.name != "internal":
                return "internal, and so not installed"
            return layer_fault(user.layer, used.layer)
    name = next((name for name, library in LIBRARIES.items() if re.fullmatch(library.headers, header)), None)
    if name and user.public and not LIBRARIES[name].public:
        return f"a public header may not need {name}"
    return library_fault(user.layer, name)


def include_faults(root: Path) -> Iterator[str]:
    for file in sorted([*root.glob("include/wend/**/*"), *root.glob("src/**/*")]):
        if file.suffix not in SOURCE_SUFFIXES or file == root / C_HEADER:
            continue
        user, name = place_of(file, root), file.relative_to(root).as_posix()
        if user is None or user.layer not in LAYERS:
            yield f"{name}: not in a known layer"
            continue
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            if (match := INCLUDE.match(line)) and (fault := include_fault(match[1], file, user, root)):
                yield f"{name}:{number}: {match[1]}: {fault}"


def link_fault(layer: str, target: str) -> str | None:
    if layer not in LAYERS:
        return "not a known layer"
    if (match := re.fullmatch(r"wend(?:::|_)(\w+)", target)) and match[1] in LAYERS:
        return layer_fault(layer, match[1])
    name = next((name for name, library in LIBRARIES.items() if re.fullmatch(library.targets, target)), None)
    return library_fault(layer, name)


def link_faults(links: str) -> Iterator[str]:
    """`links` has a line for each link that CMake knows of: the layer, a space and the target."""
    for line in links.splitlines():
        layer, target = line.split(" ", 1)
        if fault := link_fault(layer, target):
            yield f"wend::{layer} links {target}: {fault}"


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the repository")
    parser.add_argument("links", type=Path, help="layer-links.txt, which CMake writes into the build folder")
    args = parser.parse_args(argv)
    faults = [*include_faults(args.root.resolve()), *link_faults(args.links.read_text(encoding="utf-8"))]
    faults += portability_faults(args.root)
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
