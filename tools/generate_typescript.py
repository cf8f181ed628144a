"""Writes, from the C header, what the build of bindings/npm needs: the TypeScript under its classes, or the C names."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from c_header import HEADER, Function, Header, parse
from typescript_types import PLACES, POINTER_BYTES, by_name, camel, codecs_source, plain, types_source

SOURCES = HEADER.parents[2] / "bindings" / "npm" / "src"
# The module has one thread, its own memory, and no way to the host's files.
LEFT_OUT = re.compile(r"wend_jobs_.*|wend_set_allocator|.*_file")
# The codecs and the handles call these themselves.
INDIRECT = re.compile(r"wend_version|wend_last_error|.*_(defaults|preset|destroy|find_agent_size)")


def offered(header: Header) -> list[Function]:
    return [function for function in header.functions.values() if not LEFT_OUT.fullmatch(function.name)]


def wrapped(header: Header) -> list[Function]:
    return [function for function in offered(header) if not INDIRECT.fullmatch(function.name)]


def wrapper(function: Function, header: Header) -> str:
    """A function that checks and copies the arguments, makes the call, and returns what it wrote."""
    parameters: list[str] = []
    steps: list[str] = []
    arguments: list[str] = []
    results: list[tuple[str, str]] = []
    uncounted: list[str] = []
    for index, variable in enumerate(function.parameters):
        name, (shown, codec) = camel(variable.name), plain(variable.base)
        label = "options" if name == "settings" else name
        count = next((camel(v.name) for v in function.parameters[index:] if v.type == "uint32_t"), "")
        if variable.base == "wend_jobs":
            arguments.append("0")
        elif variable.base in header.handles and variable.pointers == 1:
            nullable = (function.name, name) == ("wend_world_set_level", "level")
            parameters.append(f"{name}: object" + " | null" * nullable)
            kind = variable.base.removeprefix("wend_")
            arguments.append(f"{name} === null ? 0 : " * nullable + f"f.handle({name}, '{kind}')")
        elif variable.pointers and not variable.const:
            if variable.base in header.handles:
                shown, codec = plain("uint32_t")
            elif variable.base in PLACES:
                shown, codec = f"{shown} | null", f"k.orNull({codec})"
            arguments.append(name)
            if variable.array:
                steps.append(f"const {name} = f.reserve({codec}.size * {count});")
                results.append((f"Span<{shown}>", f"new Span(f, {codec}, {name}, {count})"))
            else:
                steps.append(f"const {name} = f.reserve({codec}.size);")
                results.append((shown, f"{codec}.read(f, {name})"))
        elif variable.array:
            flat = " | Float32Array | Float64Array" * variable.base.startswith("wend_vec")
            many = f"ArrayLike<{shown}>" if shown == "number" else f"{shown} | readonly {shown}[]{flat}"
            parameters.append(f"{name}: {many}" + " | BigUint64Array" * variable.base.endswith("_id"))
            uncounted.append(f"[{codec}, {name}, '{name}']")
            arguments.append(f"f.items({codec}, {name}, {count}, '{name}')")
        elif name == count and uncounted:
            steps.insert(0, f"const {name} = f.count({', '.join(uncounted)});")
            arguments.append(name)
            uncounted = []
        elif variable.pointers:
            parameters.append(f"{name}: {shown} | undefined")
            arguments.append(f"f.text({name}, '{name}')" if shown == "string" else f"f.one({codec}, {name}, '{label}')")
        else:
            shown, codec, _ = by_name(variable) or (shown, codec, "")
            parameters.append(f"{name}: {shown}")
            arguments.append(f"{codec}.encode({name}, '{name}', f)")
    steps.append(f"f.check(f.module._{function.name}({', '.join(arguments)}));")
    types, values = (", ".join(result[i] for result in results) for i in (0, 1))
    if len(results) > 1:
        types, values = f"[{types}]", f"[{values}]"
    body = "".join(f"    {step}\n" for step in steps + [f"return {values};"] * bool(results))
    head = f"export function {camel(function.name)}({', '.join(parameters)}): {types or 'void'}"
    return f"{head} {{\n  return call((f) => {{\n{body}  }});\n}}\n"


def calls_source(header: Header) -> Iterator[str]:
    yield "import * as k from '../codecs.js';\nimport { call } from '../runtime.js';"
    yield "import { Span } from '../span.js';"
    yield "import * as c from './codecs.js';\nimport type * as t from './types.js';\n"
    yield from (wrapper(function, header) for function in wrapped(header))


def exports_source(header: Header) -> Iterator[str]:
    yield "export interface Exports {"
    for function in offered(header):
        listed = []
        for variable in function.parameters:
            wide = not variable.pointers and (variable.base == "uint64_t" or variable.base.endswith("_id"))
            listed.append(f"{camel(variable.name)}: {'bigint' if wide else 'number'}")
        yield f"  _{function.name}({', '.join(listed)}): {'void' if function.result.type == 'void' else 'number'};"
    yield "}"


def module_source(header: Header) -> Iterator[str]:
    """C++ that compiles only if the codecs have the compiler's layouts."""
    yield "#include <stddef.h>\n#include <wend/wend.h>"
    for struct in header.structs.values():
        layout = header.layout(struct, POINTER_BYTES)
        yield f"static_assert(sizeof({struct.name}) == {layout.size});"
        for field, offset in zip(struct.fields, layout.offsets):
            yield f"static_assert(offsetof({struct.name}, {field.name}) == {offset});"


def write(path: Path, lines: Iterator[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("\n".join(["// Written by tools/generate_typescript.py from wend.h.", *lines, ""]).encode())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--module", type=Path, metavar="FOLDER", help="only write layouts.cpp and exports.txt there")
    folder = parser.parse_args().module
    header = parse(HEADER.read_text(encoding="utf-8"))
    if folder:
        write(folder / "layouts.cpp", module_source(header))
        names = ["malloc", "free", *(function.name for function in offered(header))]
        (folder / "exports.txt").write_text("".join(f"_{name}\n" for name in names), encoding="utf-8")
        return 0
    sources = {"types": types_source, "codecs": codecs_source, "calls": calls_source, "exports": exports_source}
    for name, source in sources.items():
        write(SOURCES / "generated" / f"{name}.ts", source(header))
    used = {name for path in SOURCES.glob("*.ts") for name in re.findall(r"\bc\.(\w+)", path.read_text("utf-8"))}
    missing = [function.name for function in wrapped(header) if camel(function.name) not in used]
    for name in missing:
        print(f"no class in {SOURCES} offers {name}; add a method, or list it in LEFT_OUT")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
