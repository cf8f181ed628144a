"""Reads include/wend/wend.h, for the ABI check and for generators of bindings.

It knows only the few forms that the header uses, and refuses anything else.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

HEADER = Path(__file__).resolve().parent.parent / "include" / "wend" / "wend.h"
SCALAR_BYTES = {"uint8_t": 1, "uint16_t": 2, "uint32_t": 4, "int32_t": 4, "uint64_t": 8, "float": 4, "double": 8}

# Each piece is a whole declaration or a whole member, with the comments that describe it.
COMMENT_BEFORE = r"(?P<before>(?:\s*//[^\n]*\n)*)\s*"
COMMENT_AFTER = r"(?P<after>(?:\s*///<[^\n]*)*)"
DECLARATION = re.compile(COMMENT_BEFORE + r"(?P<code>[^{};/]+(?:\{(?P<body>[^{}]*)\}[^{};/]*)?);")
MEMBER = re.compile(COMMENT_BEFORE + r"(?P<code>[^;,/]*[^;,/\s])[;,]?" + COMMENT_AFTER)
VARIABLE = re.compile(r"(const )?(\w+)(\**) (\w+)(?:\[(\w*)\])?")


class HeaderError(Exception):
    pass


@dataclass
class Variable:
    """A field, a parameter, or what a function returns."""

    name: str
    base: str
    const: bool = False
    pointers: int = 0
    array: bool = False  # A parameter written with [], which counts as a pointer too.
    length: int = 0  # Of a field that is an array.
    doc: str = ""

    @property
    def type(self) -> str:
        return "const " * self.const + self.base + "*" * self.pointers + (f"[{self.length}]" if self.length else "")


@dataclass
class Function:
    name: str
    result: Variable
    parameters: list[Variable]
    doc: str


@dataclass
class Struct:
    name: str
    fields: list[Variable]
    doc: str

    @property
    def grows(self) -> bool:
        return self.fields[0].name == "size"


@dataclass
class Constant:
    name: str
    value: int
    doc: str


@dataclass
class Alias:
    """A named integer type, with the constants that are declared straight after it."""

    name: str
    base: str
    doc: str
    constants: list[Constant] = field(default_factory=list)


@dataclass
class Layout:
    size: int
    alignment: int
    offsets: list[int]


@dataclass
class Header:
    aliases: dict[str, Alias] = field(default_factory=dict)
    loose_constants: list[Constant] = field(default_factory=list)
    handles: dict[str, str] = field(default_factory=dict)  # With their comments.
    structs: dict[str, Struct] = field(default_factory=dict)
    callbacks: dict[str, Function] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)

    @property
    def constants(self) -> list[Constant]:
        return self.loose_constants + [constant for alias in self.aliases.values() for constant in alias.constants]

    def layout(self, struct: Struct, pointer_bytes: int) -> Layout:
        """Where each scalar is aligned to its size, as on 64-bit systems, 32-bit ARM and WebAssembly."""
        layout = Layout(0, 1, [])
        for member in struct.fields:
            size, alignment = self.measure(member, pointer_bytes)
            layout.offsets.append(layout.size + -layout.size % alignment)
            layout.size = layout.offsets[-1] + size * max(member.length, 1)
            layout.alignment = max(layout.alignment, alignment)
        layout.size += -layout.size % layout.alignment
        return layout

    def measure(self, member: Variable, pointer_bytes: int) -> tuple[int, int]:
        """The size and alignment of a field, or of one item if it is an array."""
        if member.pointers or member.base in self.callbacks:
            return pointer_bytes, pointer_bytes
        if member.base in self.structs:
            inner = self.layout(self.structs[member.base], pointer_bytes)
            return inner.size, inner.alignment
        scalar = self.aliases[member.base].base if member.base in self.aliases else member.base
        if scalar not in SCALAR_BYTES:
            raise HeaderError(f"the field {member.name} is a {scalar}, which has no fixed width")
        return SCALAR_BYTES[scalar], SCALAR_BYTES[scalar]


def pieces(pattern: re.Pattern[str], text: str) -> list[tuple[str, str, str]]:
    """The code, the comment and the body of each piece. They must make up the whole text."""
    found = []
    position = 0
    while match := pattern.match(text, position):
        groups = match.groupdict("")
        doc = " ".join(re.findall(r"///<? (.*)", groups["before"] + groups.get("after", "")))
        code = match["code"].replace(f"{{{groups['body']}}}", "{}") if groups.get("body") else match["code"]
        found.append((" ".join(code.split()).replace("( ", "("), doc, groups.get("body", "")))
        position = match.end()
    if rest := re.sub(r"//.*", "", text[position:]).strip():
        raise HeaderError(f"cannot read: {rest.splitlines()[0]}")
    return found


def read_variable(code: str, header: Header, doc: str = "") -> Variable:
    match = VARIABLE.fullmatch(code.strip())
    if not match:
        raise HeaderError(f"cannot read: {code}")
    const, base, stars, name, length = match.groups()
    array = length == ""
    named = {constant.name: constant.value for constant in header.constants}
    count = named[length] if length in named else int(length or 0)
    return Variable(name, base, bool(const), len(stars) + array, array, count, doc)


def read_function(head: str, parameters: str, doc: str, header: Header) -> Function:
    result = read_variable(head, header)
    listed = [] if parameters == "void" else parameters.split(",")
    return Function(result.name, result, [read_variable(parameter, header) for parameter in listed], doc)


def read_constants(body: str) -> list[Constant]:
    constants = []
    for code, doc, _ in pieces(MEMBER, body):
        match = re.fullmatch(r"(WEND_\w+) = (-?\d+)", code)
        if not match:
            raise HeaderError(f"a constant needs a plain number: {code}")
        constants.append(Constant(match[1], int(match[2]), doc))
    return constants


def parse(text: str) -> Header:
    inside = re.search(r'extern "C" \{\n#endif\n(.*)#ifdef __cplusplus', text, re.DOTALL)
    if not inside or re.search(r"#\s*pragma|_Pragma", text):
        raise HeaderError('the declarations must stand in one extern "C" block, with no pragma')
    header = Header()
    last_alias: Alias | None = None
    for code, doc, body in pieces(DECLARATION, inside[1]):
        alias = None
        if code == "enum {}":
            (last_alias.constants if last_alias else header.loose_constants).extend(read_constants(body))
        elif match := re.fullmatch(r"typedef (u?int\d+_t) (\w+)", code):
            alias = header.aliases[match[2]] = Alias(match[2], match[1], doc)
        elif match := re.fullmatch(r"typedef struct (\w+) \1", code):
            header.handles[match[1]] = doc
        elif match := re.fullmatch(r"typedef struct (\w+) \{\} \1", code):
            fields = [read_variable(member, header, comment) for member, comment, _ in pieces(MEMBER, body)]
            header.structs[match[1]] = Struct(match[1], fields, doc)
        elif match := re.fullmatch(r"typedef (.+) \(\*(\w+)\)\((.*)\)", code):
            header.callbacks[match[2]] = read_function(f"{match[1]} {match[2]}", match[3], doc, header)
        elif match := re.fullmatch(r"WEND_API ([^(]+)\((.*)\)", code):
            function = read_function(match[1], match[2], doc, header)
            header.functions[function.name] = function
        else:
            raise HeaderError(f"cannot read: {code}")
        last_alias = alias
    return header
