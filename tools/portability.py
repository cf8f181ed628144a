"""Finds what GCC on Linux accepts, but MSVC refuses or Windows does differently.

Code under an #if that names a compiler or a system is exempt, and so is its #else.
"""

import re
from collections.abc import Iterator
from pathlib import Path

FOLDERS = ["include", "src", "apps/cli", "bindings/c", "console/runtime", "samples"]
SUFFIXES = {".c", ".cpp", ".h", ".hpp", ".inc"}
MAX_LITERAL_BYTES = 16380  # MSVC's limit.

POSIX_CALLS = (
    "alloca aligned_alloc posix_memalign strcasecmp strncasecmp strdup strndup strtok_r memmem localtime_r gmtime_r "
    "popen pclose usleep nanosleep getpid isatty fileno fsync realpath mkstemp mkdtemp setenv uselocale newlocale"
).split()
RULES = {
    r"\b(__builtin_\w+|__u?int128\w*|__attribute__|__declspec|__restrict__|__typeof__|__asm__|__PRETTY_FUNCTION__)\b"
    r"|#\s*pragma\s+(GCC|clang|warning)\b": "a compiler extension; put it under an #if for that compiler",
    r"\bM_(PI\w*|E|SQRT\w+|LN\w+|[12]_PI)\b": "not standard; use std::numbers",
    rf"\b(ssize_t|u_?(int|long|short))\b|(?<![\w.>])({'|'.join(POSIX_CALLS)})(?=\s*\()"
    r"|<(unistd|fcntl|dirent|dlfcn|pthread|strings|windows|sys/\w+)\.h>": "not on every system",
    r"(?<!long )\blong\b(?! long)|\b(0x[\da-fA-F']+|\d[\d']*)[uU]?[lL]\b|\b(strtou?l|stou?l|atol)\b": (
        "long has 32 bits on Windows; use a type of <cstdint>"
    ),
    r"\.(generic_)?string\(\)|\bfopen\b": "narrow paths are not UTF-8 on Windows; use a path, and to_utf8",
    r"\b[io]?fstream\s*\w*[({](?![^;]*binary)": "Windows changes the line ends of a stream that is not binary",
    r"\bauto\* (const )?\w+ =\s*std::(ranges::)?(find\w*|\w+_bound|m\w\w_element)\(": (
        "MSVC's iterators are never pointers; drop the *"
    ),
}
PUBLIC_RULES = {
    r"\b(min|max)(?=\s*\()": "a macro of windows.h; put the name in brackets, as (std::min)(a, b)",
    r"\b(near|far|small|interface)\b": "a macro of windows.h; choose another name",
}

COMMENT_OR_LITERAL = re.compile(
    r'//[^\n]*|/\*.*?\*/|\bR"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|(?<![0-9a-fA-F])\'(?:\\.|[^\'\\\n])*\'', re.DOTALL
)
PLATFORM_TEST = re.compile(r"\b(_WIN32|_MSC_VER|__[A-Za-z]+__|__has_\w+)\b")


def without_guarded_lines(code: str) -> str:
    guards: list[bool] = []
    lines = []
    for line in code.split("\n"):
        if re.match(r"\s*#\s*if", line):
            guards.append(bool(PLATFORM_TEST.search(line)))
        elif re.match(r"\s*#\s*elif", line) and guards:
            guards[-1] |= bool(PLATFORM_TEST.search(line))
        elif re.match(r"\s*#\s*endif", line) and guards:
            guards.pop()
        lines.append("" if any(guards) else line)
    return "\n".join(lines)


def faults_in(text: str, is_public: bool) -> Iterator[tuple[int, str]]:
    """Each fault's line and description."""
    for found in COMMENT_OR_LITERAL.finditer(text):
        if not found[0].startswith("/") and len(found[0].encode()) > MAX_LITERAL_BYTES:
            yield text.count("\n", 0, found.start()) + 1, "a string too long for MSVC; split it"
    code = without_guarded_lines(COMMENT_OR_LITERAL.sub(lambda found: " " + "\n" * found[0].count("\n"), text))
    for pattern, fault in (RULES | PUBLIC_RULES if is_public else RULES).items():
        for found in re.finditer(pattern, code):
            yield code.count("\n", 0, found.start()) + 1, f"{found[0]}: {fault}"


def portability_faults(root: Path) -> Iterator[str]:
    for folder in FOLDERS:
        for file in sorted((root / folder).rglob("*")):
            if file.suffix in SUFFIXES:
                is_public = folder == "include" and "internal" not in file.relative_to(root).parts
                for line, fault in sorted(faults_in(file.read_text(encoding="utf-8"), is_public)):
                    yield f"{file.relative_to(root).as_posix()}:{line}: {fault}"
