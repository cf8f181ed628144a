"""The C API's names, constants and structs in C#, for generate_csharp.py."""

import os
import re
from collections.abc import Iterator
from xml.sax.saxutils import escape

from c_header import Alias, Header, Struct, Variable

SCALARS = {
    "void": "void",
    "char": "byte",
    "uint8_t": "byte",
    "uint16_t": "ushort",
    "uint32_t": "uint",
    "int32_t": "int",
    "uint64_t": "ulong",
    "size_t": "UIntPtr",
    "float": "float",
    "double": "double",
    "wend_bool": "uint",
}
# Their plain names are taken in System.IO or UnityEngine.
RENAMED = {
    "wend_behaviour": "SteeringBehaviour",
    "wend_collision": "CollisionKind",
    "wend_color": "Rgba",
    "wend_event": "AgentEvent",
    "wend_events": "AgentEvents",
    "wend_input": "AgentInput",
    "wend_path": "NavPath",
    "wend_path2": "NavPath2",
    "wend_space": "SteeringSpace",
    "wend_transform": "BoxTransform",
}


def pascal(name: str) -> str:
    words = name.lower().removeprefix("wend_").split("_")
    return "".join(word.upper() if word in ("xy", "xz", "xyz") else word.capitalize() for word in words)


def camel(name: str) -> str:
    word = name[0] + pascal(name)[1:]
    return f"@{word}" if word == "object" else word


def type_name(name: str) -> str:
    return SCALARS.get(name) or RENAMED.get(name) or pascal(name)


def summary(doc: str, indent: int) -> Iterator[str]:
    if doc:
        text = re.sub(r"`([^`]*)`", r"<c>\1</c>", escape(doc))
        yield f"{' ' * indent}/// <summary>{text}</summary>"


def is_id(name: str) -> bool:
    return name.endswith("_id")


def is_count(name: str) -> bool:
    return name.endswith("count") or name == "capacity"


def raw_type(variable: Variable, header: Header) -> str:
    if variable.base in header.callbacks:
        return "IntPtr"
    if variable.base in header.handles or (variable.base == "void" and variable.pointers):
        return "IntPtr" + "*" * (variable.pointers - 1)
    return type_name(variable.base) + "*" * variable.pointers


def enum_lines(alias: Alias) -> Iterator[str]:
    prefix = os.path.commonprefix([constant.name for constant in alias.constants]).rpartition("_")[0]
    yield f"    public enum {type_name(alias.name)} : {SCALARS[alias.base]}"
    yield "    {"
    for constant in alias.constants:
        yield from summary(constant.doc, 8)
        yield f"        {pascal(constant.name[len(prefix) + 1 :])} = {constant.value},"
    yield "    }"


def id_text(name: str) -> str:
    return f"""\
    /// <summary>The default names nothing. <c>Index</c> is small and is used again, for arrays of your own.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct {name} : IEquatable<{name}>
    {{
        public ulong Value;
        public int Index => unchecked((int)Value);
        public bool IsNone => Value == 0;
        public bool Equals({name} other) => Value == other.Value;
        public override bool Equals(object other) => other is {name} && Equals(({name})other);
        public override int GetHashCode() => Value.GetHashCode();
        public static bool operator ==({name} a, {name} b) => a.Value == b.Value;
        public static bool operator !=({name} a, {name} b) => a.Value != b.Value;
    }}"""


def list_text(item: str) -> str:
    return f"""\
    /// <summary>A view of the library's own memory, which lasts only as long as the call that gave it says.</summary>
    public unsafe struct {item}List
    {{
        readonly {item}* items;
        public readonly int Count;
        internal {item}List({item}* items, uint count) {{ this.items = items; Count = (int)count; }}
        public {item} this[int index] => items[Library.Within(index, Count)];
        public Enumerator GetEnumerator() => new Enumerator {{ list = this, index = -1 }};

        public struct Enumerator
        {{
            internal {item}List list;
            internal int index;
            public {item} Current => list[index];
            public bool MoveNext() => ++index < list.Count;
        }}
    }}"""


def is_plain(member: Variable, struct: Struct, header: Header) -> bool:
    """Whether the field is public as it is."""
    counts_list = any(other.pointers and f"{other.name[:-1]}_count" == member.name for other in struct.fields)
    special = member.pointers or member.length or member.base == "wend_bool" or member.base in header.callbacks
    return not (special or counts_list or member.name == "size")


def field_name(member: Variable, struct: Struct, header: Header) -> str:
    return pascal(member.name) if is_plain(member, struct, header) else camel(member.name)


def field_lines(member: Variable, struct: Struct, header: Header) -> Iterator[str]:
    own, shown, raw = camel(member.name), pascal(member.name), raw_type(member, header)
    if is_plain(member, struct, header):
        yield from summary(member.doc, 8)
        yield f"        public {raw} {shown};"
        return
    yield f"        internal fixed {raw} {own}[{member.length}];" if member.length else f"        internal {raw} {own};"
    if member.length:
        item = f"all[Library.Within(index, {member.length})]"
        noun = shown.removesuffix("s")
        yield f"        public {raw} Get{noun}(long index) {{ fixed ({raw}* all = {own}) return {item}; }}"
        public = f"void Set{noun}(long index, {raw} value) {{ fixed ({raw}* all = {own}) {item} = value; }}"
    elif member.base == "wend_bool":
        public = f"bool {shown} {{ get {{ return {own} != 0; }} set {{ {own} = value ? 1u : 0u; }} }}"
    elif member.base == "char":
        public = f"string {shown} => Library.FromUtf8({own});"
    elif member.base in header.structs:
        listed = f"{type_name(member.base)}List"
        public = f"{listed} {shown} => new {listed}({own}, {camel(member.name[:-1] + '_count')});"
    else:
        return
    yield from summary(member.doc, 8)
    yield f"        public {public}"


def struct_lines(struct: Struct, header: Header) -> Iterator[str]:
    name = type_name(struct.name)
    yield from summary(struct.doc, 4)
    yield "    [StructLayout(LayoutKind.Sequential)]"
    yield f"    public unsafe partial struct {name}"
    yield "    {"
    for member in struct.fields:
        yield from field_lines(member, struct, header)
    if struct.grows:
        fill = f"Library.Check(Native.{struct.name}_defaults(&made, (uint)sizeof({name})));"
        yield "        /// <summary>Start from these: the library refuses settings that were made with new.</summary>"
        yield f"        public static {name} Defaults"
        yield f"        {{\n            get {{ {name} made; {fill} return made; }}\n        }}"
    elif len(struct.fields) <= 4 and all(is_plain(member, struct, header) for member in struct.fields):
        parameters = ", ".join(f"{raw_type(member, header)} {camel(member.name)}" for member in struct.fields)
        sets = " ".join(f"{pascal(member.name)} = {camel(member.name)};" for member in struct.fields)
        yield f"        public {name}({parameters}) {{ {sets} }}"
    yield "    }"


def type_blocks(header: Header) -> Iterator[list[str]]:
    constants = [f"        public const int {pascal(each.name)} = {each.value};" for each in header.loose_constants]
    yield ["    public static class Constants", "    {", *constants, "    }"]
    for alias in header.aliases.values():
        if alias.constants:
            yield [*summary(alias.doc, 4), *enum_lines(alias)]
        elif is_id(alias.name):
            yield [id_text(type_name(alias.name))]
    for struct in header.structs.values():
        yield list(struct_lines(struct, header))
    pointed_at = {member.base for struct in header.structs.values() for member in struct.fields if member.pointers}
    for name in sorted(pointed_at & header.structs.keys()):
        yield [list_text(type_name(name))]
