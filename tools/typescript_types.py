"""The C header's types in TypeScript, and the codecs that carry them in and out of WebAssembly memory."""

from collections.abc import Iterator
from os.path import commonprefix

from c_header import Alias, Header, Struct, Variable

POINTER_BYTES = 4
# Some of the plain names are globals in a browser.
RENAMED = {
    "wend_status": "Status",
    "wend_event": "AgentEvent",
    "wend_input": "AgentInput",
    "wend_color": "Rgba",
    "wend_sensor": "SensorShape",
    "wend_frame": "SensorFrame",
}
# A caller may leave out their fields, which then have these values or else 0.
PARTIAL = {
    "wend_placement": "{}",
    "wend_placement2": "{ scale: 1 }",
    "wend_transform": "{ scale: { x: 1, y: 1, z: 1 } }",
    "wend_input": "{}",
}
# The classes hand these over in another form, or they have no fields yet.
INTERNAL = ("wend_shapes", "wend_triangle", "wend_line", "wend_events", "wend_world_settings2", "wend_goal_settings2")
# A navmesh of 0 makes the whole of these null.
PLACES = ("wend_place", "wend_place2")
CODEC_OF_SCALAR = {
    "double": "f64",
    "float": "f32",
    "uint8_t": "u8",
    "uint16_t": "u16",
    "uint32_t": "u32",
    "int32_t": "i32",
}
# Where a name stands for a number in an argument or an option: the type, the codec and the comment.
BY_NAME = {
    "double[64] costs": (
        "Readonly<Record<string, number>>",
        "k.costs",
        "By a tag's name: what it multiplies distance by, from 0.001 to 1,000, or `Infinity` to keep off.",
    ),
    "uint64_t tags": ("readonly string[]", "k.tagNames", ""),
    "uint64_t avoid": ("readonly string[]", "k.tagNames", ""),
    "uint64_t seed": ("number", "k.seed", ""),
    "uint32_t layers": ("number", "k.layers", ""),
    "uint32_t agent_size": ("string", "k.agentSize", "A size of agent that a navmesh was added for."),
    "int32_t drop_through": ("boolean", "k.bool", "Whether holding down lets it through one-way platforms."),
    "wend_progress_fn progress": (
        "(done: number) => void",
        "k.progress",
        "Told the share done, 0 to 1. It may not call Wend. What it throws ends the bake, and is thrown on.",
    ),
}
C_WORDS = {
    "`WEND_AUTO`:": "Default:",
    "`WEND_AUTO` gives": "What is left out takes",
    "Each field starts as `WEND_AUTO`, which gives the value stated.": "Each field states its default.",
    "Each number starts as `WEND_AUTO`, for the default agent's.": "What is left out is the default agent's.",
    "A `_DEFAULT` value, or `WEND_AUTO` in the last five fields,": "What is left out",
    "`wend_world_add_crowd_profile`, or 0 for": "`addCrowdProfile`. Default:",
    "`WEND_STEP_CUSTOM`": "32",
    "0: none was found, and the rest is 0 too.": "",
    "Its pointers last as long as the navmesh.": "",
    "Its arrays last until the pathfinder is next used.": "",
}


def camel(name: str) -> str:
    first, *rest = name.removeprefix("wend_").split("_")
    return first + "".join(word.capitalize() for word in rest)


def type_name(name: str) -> str:
    plain = camel(name).replace("Settings", "Options")
    return RENAMED.get(name, plain[0].upper() + plain[1:])


def comment(doc: str, indent: str = "") -> str:
    for theirs, ours in C_WORDS.items():
        doc = doc.replace(theirs, ours)
    doc = "`".join(camel(part) if i % 2 else part for i, part in enumerate(doc.strip().split("`")))
    return f"{indent}/** {doc} */\n" if doc else ""


def plain(base: str) -> tuple[str, str]:
    """The type and the codec of one value."""
    if base in CODEC_OF_SCALAR:
        return "number", f"k.{CODEC_OF_SCALAR[base]}"
    if base == "wend_bool":
        return "boolean", "k.bool"
    if base == "char":
        return "string", "k.text"
    if base == "uint64_t":
        return "bigint", "k.u64"
    return f"t.{type_name(base)}", f"c.{camel(base)}"


def by_name(variable: Variable) -> tuple[str, str, str] | None:
    return BY_NAME.get(f"{variable.type} {variable.name}")


def words_of(alias: Alias) -> dict[str, int]:
    prefix = commonprefix([constant.name for constant in alias.constants]).rpartition("_")[0]
    words = {c.name.removeprefix(f"{prefix}_").lower().replace("_", "-"): c.value for c in alias.constants}
    return {word: value for word, value in words.items() if word != "custom"}


def members(struct: Struct, header: Header) -> Iterator[tuple[str, int, str, str, str]]:
    """The name, offset, type, codec and comment of each field that TypeScript shows."""
    offsets = dict(zip((field.name for field in struct.fields), header.layout(struct, POINTER_BYTES).offsets))
    arrays = {f"{field.name[:-1]}_count" for field in struct.fields if field.pointers}
    if struct.name == "wend_bake_settings":  # It comes first, because it fills all the rest.
        yield "preset", 0, "t.Preset", "k.preset(c.preset)", "The defaults of the other fields. Default: indoor."
    for field in struct.fields:
        if field.name in arrays or (struct.grows and field.name in ("size", "progress_user")):
            continue
        (shown, codec), doc = plain(field.base), field.doc
        if struct.grows and (named := by_name(field)):
            shown, codec, doc = named[0], named[1], named[2] or doc
        elif field.length:
            shown, codec = f"ArrayLike<{shown}>", f"k.fixed({codec}, {field.length})"
        elif field.pointers and field.base != "char":
            distance = offsets[f"{field.name[:-1]}_count"] - offsets[field.name]
            lazy = struct.name == "wend_shapes"
            shown = f"Span<{shown}>" if lazy else f"{shown}[]"
            codec = f"k.{'span' if lazy else 'list'}({codec}, {distance})"
        elif field.base in PLACES:
            shown, codec = f"{shown} | null", f"k.orNull({codec})"
        elif field.base.endswith("_id") and not (struct.grows or struct.name in PLACES or field.name == "agent"):
            shown, codec, doc = f"{shown} | null", f"k.orNull({codec})", doc.replace("0 ", "Null ")
        elif field.name == "tags":
            doc = f"{doc.removeprefix('Bit n stands for tag n.')} Test it with `& world.tag(name)`."
        yield camel(field.name), offsets[field.name], shown, codec, doc


def types_source(header: Header) -> Iterator[str]:
    yield "/** @internal */\nimport type { Span } from '../span.js';\n"
    for alias in header.aliases.values():
        name = type_name(alias.name)
        if alias.name.endswith("_id"):
            yield f"export type {name} = bigint & {{ readonly __kind: '{name}' }};\n"
        elif alias.constants:
            words = [f"'{word}'" for word in words_of(alias)] + ["number"] * (alias.name == "wend_step_kind")
            notes = [f"'{word}': {c.doc}" for word, c in zip(words_of(alias), alias.constants) if c.doc]
            yield f"{comment(' '.join([alias.doc, *notes]))}export type {name} = {' | '.join(words)};\n"
    for struct in header.structs.values():
        optional = struct.grows or struct.name in PARTIAL
        about = "@internal" if struct.name in INTERNAL else struct.doc
        yield f"{comment(about)}export interface {type_name(struct.name)} {{"
        for name, _, shown, _, doc in members(struct, header):
            shown = shown.replace("t.", "")
            yield f"{comment(doc, '  ')}  {name}" + (f"?: ({shown}) | undefined;" if optional else f": {shown};")
        yield "}\n"
    tiles = [c for c in header.loose_constants if c.name.startswith("WEND_TILE_")]
    listed = ", ".join(f"{camel(tile.name.lower().removeprefix('wend_tile_'))}: {tile.value}" for tile in tiles)
    yield "/** What `Level2.addTiles` takes. A rising slope rises to the right. */"
    yield f"export const Tile = {{ {listed} }} as const;"


def codecs_source(header: Header) -> Iterator[str]:
    yield "import * as k from '../codecs.js';\nimport type * as t from './types.js';\n"
    for alias in header.aliases.values():
        start = f"export const {camel(alias.name)} ="
        if alias.name.endswith("_id"):
            yield f"{start} k.id<t.{type_name(alias.name)}>();"
        elif alias.constants:
            own = ", 32, 255" * (alias.name == "wend_step_kind")
            yield f"{start} k.choice<t.{type_name(alias.name)}>({words_of(alias)}{own});"
    for struct in header.structs.values():
        fields = "".join(
            f"  {name}: [{offset}, {codec.replace('(c.', '(').removeprefix('c.')}],\n"
            for name, offset, _, codec, _ in members(struct, header)
        )
        maker, defaults = "struct", ""
        if struct.grows:
            maker, defaults = "settings", f", '_{struct.name}_defaults'"
        elif struct.name in PARTIAL:
            maker, defaults = "partial", f", {PARTIAL[struct.name]}"
        size = header.layout(struct, POINTER_BYTES).size
        made = f"k.{maker}<t.{type_name(struct.name)}>({size}, {{\n{fields}}}{defaults})"
        if struct.name in ("wend_vec2", "wend_vec3"):
            made = f"k.vector({made})"
        yield f"export const {camel(struct.name)} = {made};"
