"""Checks the manual's links, and that its examples are real: docs/building.md gives the rules."""

import argparse
import functools
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

# A block in one of these languages must be an excerpt of a file with one of these endings.
SUFFIXES = {
    "cpp": (".cpp", ".hpp"),
    "c": (".c", ".h"),
    "csharp": (".cs",),
    "ts": (".ts", ".mts"),
    "js": (".js", ".mjs", ".html"),
}
ALIASES = {"c++": "cpp", "cs": "csharp", "typescript": "ts", "javascript": "js", "bash": "sh", "jsonc": "json"}
SOURCE_FOLDERS = ("samples", "tests", "bindings", "console")
FENCE = re.compile(r"^( *)```(.*)\n((?:.*\n)*?)\1```$", re.MULTILINE)
# What a JSON block of each kind is given to. It is saved as `example.json`, among the samples.
JSON_COMMANDS = {
    "scene": "run samples/example.json --seconds 1",
    "settings": "bake samples/keep.glb --settings samples/example.json",
    "level": "bake samples/example.json",
}


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    kind: str
    text: str


def blocks_of(page: str) -> Iterator[Block]:
    for found in FENCE.finditer(page):
        language, _, kind = found[2].strip().partition(" ")
        yield Block(page.count("\n", 0, found.start()) + 1, ALIASES.get(language, language), kind, found[3])


def prose_of(page: str) -> str:
    """With the same line numbers."""
    return FENCE.sub(lambda found: "\n" * found[0].count("\n"), page)


def anchors_of(page: str) -> set[str]:
    """As GitHub makes them."""
    anchors: set[str] = set()
    for heading in re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE):
        words = re.sub(r"\]\(.*?\)", "", heading)
        anchor = re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
        numbered = (f"{anchor}-{count}" if count else anchor for count in range(len(anchors) + 1))
        anchors.add(next(name for name in numbered if name not in anchors))
    return anchors


def link_faults(path: Path) -> Iterator[tuple[int, str]]:
    prose = re.sub(r"`[^`\n]*`", "", prose_of(path.read_text(encoding="utf-8")))
    for found in re.finditer(r"\]\(([^)\s]+)\)", prose):
        if re.match(r"[a-z]+:", found[1]):
            continue
        name, _, anchor = found[1].partition("#")
        target = path.parent / name if name else path
        line = prose.count("\n", 0, found.start()) + 1
        if not target.exists():
            yield line, f"there is no {name}"
        elif anchor and target.suffix == ".md" and anchor not in anchors_of(target.read_text(encoding="utf-8")):
            yield line, f"{target.name} has no heading for #{anchor}"


def squeezed(text: str) -> str:
    return "".join(text.split())


def is_excerpt(block: str, source: str) -> bool:
    """White space aside. The source may go on at a blank line or a `// ...`, and have its includes anywhere."""
    text, place = squeezed(source), 0
    include = re.compile(r"^ *#include .*", re.MULTILINE)
    if any(squeezed(line) not in text for line in include.findall(block)):
        return False
    for part in re.split(r"\n\s*\n|^ *(?://|/\*) \.\.\..*", include.sub("", block), flags=re.MULTILINE):
        place = text.find(squeezed(part), place)
        if place < 0:
            return False
        place += len(squeezed(part))
    return True


@functools.cache
def sources(root: Path, language: str) -> list[str]:
    files = (file for folder in SOURCE_FOLDERS for file in (root / folder).rglob("*"))
    own = (file for file in files if file.suffix in SUFFIXES[language] and "node_modules" not in file.parts)
    return [file.read_text(encoding="utf-8") for file in own if file.is_file()]


class Terminal:
    """A scratch folder with the samples, in which one page's examples run in order."""

    def __init__(self, wend: Path, root: Path, folder: Path) -> None:
        self.wend, self.folder = wend, folder
        self.samples = shutil.copytree(root / "samples", folder / "samples")

    def run(self, arguments: list[str]) -> subprocess.CompletedProcess[str]:
        return subprocess.run([str(self.wend), *arguments], cwd=self.folder, capture_output=True, text=True)

    def failure(self, arguments: list[str]) -> Iterator[str]:
        ran = self.run(arguments)
        said = ran.stderr.strip() or ran.stdout.strip()
        if ran.returncode != 0 or re.search(r"\.lua:\d+", ran.stderr):  # A script's error leaves the status 0.
            yield f"`wend {shlex.join(arguments)}` failed: {said}"

    def command(self, arguments: list[str]) -> Iterator[str]:
        """One that needs the reader's own files, or that would never end, has only its flags checked."""
        files = [word for word in arguments[1:2] if not word.startswith(("-", "samples/"))]
        files += [value for flag, value in zip(arguments, arguments[1:]) if flag in ("--into", "--settings")]
        if arguments[0] == "studio" or "--watch" in arguments or not all((self.folder / f).exists() for f in files):
            helped = self.run([arguments[0], "--help"])
            known = re.findall(r"--[\w-]+", helped.stdout) if f"wend {arguments[0]}" in helped.stdout else None
            flags = [word.partition("=")[0] for word in arguments if word.startswith("--")]
            if known is None or not set(flags) <= set(known):
                yield f"`wend {shlex.join(arguments)}` has a command or a flag that --help does not list"
        else:
            shortened = ["--seconds", "0.5"] if "--record" in arguments and "--seconds" not in arguments else []
            yield from self.failure(arguments + shortened)

    def shell(self, block: Block) -> Iterator[str]:
        for line in re.findall(r"^ *(?:build/)?wend ([^|>&;\n]*)", block.text.replace("\\\n", ""), re.MULTILINE):
            yield from self.command(shlex.split(line, comments=True))

    def transcript(self, block: Block) -> Iterator[str]:
        for line, shown in re.findall(r"^\$ wend (.*)\n((?:[^$].*\n)*)", block.text, re.MULTILINE):
            printed = self.run(shlex.split(line)).stdout
            missing = [row for row in shown.splitlines() if row not in printed.splitlines()]
            if missing:
                yield f"`wend {line}` does not print `{missing[0]}`, but:\n{printed}"

    def document(self, block: Block) -> Iterator[str]:
        for script in re.findall(r'"(\w+\.lua)"', block.text):
            (self.samples / script).touch()
        (self.samples / "example.json").write_text(block.text, encoding="utf-8")
        yield from self.failure(JSON_COMMANDS[block.kind].split())

    def script(self, block: Block) -> Iterator[str]:
        scene = json.loads((self.samples / "gatehouse.json").read_text(encoding="utf-8"))
        (self.samples / "example.json").write_text(json.dumps(scene | {"scripts": ["example.lua"]}), encoding="utf-8")
        (self.samples / "example.lua").write_text(block.text, encoding="utf-8")
        yield from self.failure(["run", "samples/example.json", "--seconds", "15"])


def block_faults(block: Block, root: Path, terminal: Terminal | None) -> Iterator[str]:
    if block.language in SUFFIXES:
        if not any(is_excerpt(block.text, source) for source in sources(root, block.language)):
            yield f"this is no excerpt of a file under {', '.join(SOURCE_FOLDERS)}; make it one that a test runs"
    elif block.language == "json" and block.kind not in ("", *JSON_COMMANDS):
        yield f"a JSON block is a {', '.join(JSON_COMMANDS)}, or has no kind"
    elif terminal is None:
        return
    elif block.language == "json" and block.kind:
        yield from terminal.document(block)
    elif block.language == "lua":
        yield from terminal.script(block)
    elif block.language == "sh":
        yield from terminal.shell(block)
    elif block.language == "console":
        yield from terminal.transcript(block)


def page_faults(path: Path, root: Path, wend: Path | None) -> list[str]:
    faults = list(link_faults(path))
    with tempfile.TemporaryDirectory() as folder:
        terminal = Terminal(wend, root, Path(folder)) if wend else None
        for block in blocks_of(path.read_text(encoding="utf-8")):
            faults += [(block.line, fault) for fault in block_faults(block, root, terminal)]
    return [f"{path.relative_to(root).as_posix()}:{line}: {fault}" for line, fault in sorted(faults)]


def unlisted_pages(root: Path, pages: list[Path]) -> list[str]:
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    lost = (page for page in pages if page.parent != root and not re.search(rf"[(/]{re.escape(page.name)}[)#]", text))
    return [f"{page.relative_to(root).as_posix()}: no page links to it" for page in lost]


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the repository")
    parser.add_argument("--wend", type=Path, help="the built command; without it, no example is run")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args(argv)
    root, wend = args.root.resolve(), args.wend and args.wend.resolve()
    pages = [root / "README.md", *sorted((root / "docs").glob("*.md"))]
    faults = unlisted_pages(root, pages)
    with ThreadPoolExecutor(args.jobs) as pool:
        for found in pool.map(lambda page: page_faults(page, root, wend), pages):
            faults += found
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
