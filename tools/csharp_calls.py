"""The C API's functions in C#, raw and as the methods of its handles, for generate_csharp.py."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from c_header import Function, Header, Variable
from csharp_types import camel, is_count, is_id, pascal, raw_type, summary, type_name

# What the header's comments allow to be null, beside settings.
OPTIONAL = {"jobs", "tag", "part", "agent_size", "group", "add_mesh.name", "add_navmesh.placement"}


def native_type(variable: Variable, header: Header) -> str:
    """An id goes as a plain number, since platforms differ in how they pass a struct."""
    return "ulong" if is_id(variable.base) and not variable.pointers else raw_type(variable, header)


def native_signature(function: Function, name: str, header: Header) -> str:
    parameters = ", ".join(f"{native_type(each, header)} {camel(each.name)}" for each in function.parameters)
    return f"{native_type(function.result, header)} {name}({parameters});"


def native_block(header: Header) -> list[str]:
    lines = ["    /// <summary>The C API as it is.</summary>", "    public static unsafe class Native", "    {"]
    for name, callback in header.callbacks.items():
        lines.append("        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]")
        lines.append(f"        public delegate {native_signature(callback, name, header)}")
    for name, function in header.functions.items():
        lines.append("        [DllImport(Library.Name, CallingConvention = CallingConvention.Cdecl)]")
        lines.append(f"        public static extern {native_signature(function, name, header)}")
    return [*lines, "    }"]


@dataclass
class Method:
    """One C function as a method. With `single`, its arrays become lone items."""

    header: Header
    verb: str
    single: bool
    parameters: list[tuple[str, bool]] = field(default_factory=list)  # Each with whether it may be null.
    before: list[str] = field(default_factory=list)
    pins: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    outputs: list[tuple[str, str, str]] = field(default_factory=list)  # The type, the name and the value.
    uncounted: list[str] = field(default_factory=list)

    def add(self, given: Variable) -> None:
        optional = given.name in OPTIONAL or f"{self.verb}.{given.name}" in OPTIONAL
        if given.array:
            self.add_array(given)
        elif given.base == "char":
            self.parameters.append((f"string {camel(given.name)}", optional))
            self.pin("byte", camel(given.name), f"Library.ToUtf8({camel(given.name)})")
        elif given.pointers and not given.const and (given.base not in self.header.handles or given.pointers == 2):
            self.add_output(given, camel(given.name))
        elif given.base in self.header.handles:
            self.parameters.append((f"{type_name(given.base)} {camel(given.name)}", optional))
            self.arguments.append(f"HandleOf({camel(given.name)})")
        elif given.pointers:
            self.add_struct(given, optional or self.header.structs[given.base].grows)
        else:
            self.add_value(given)

    def pin(self, item: str, name: str, array: str, offset: str = "") -> None:
        self.pins.append(f"fixed ({item}* {name}At = {array})")
        self.arguments.append(f"{name}At{offset}")

    def add_array(self, given: Variable) -> None:
        item, name = type_name(given.base), camel(given.name)
        if not self.single:
            self.parameters.append((f"Slice<{item}> {name}", False))
            self.pin(item, name, f"{name}.Array", f" + {name}.Start")
            self.uncounted.append(name)
            return
        name = camel("box" if given.name == "boxes" else given.name.removesuffix("s"))
        if given.const:
            self.parameters.append((f"{item} {name}", False))
            self.arguments.append(f"&{name}")
        else:
            self.add_output(given, name)

    def add_output(self, given: Variable, name: str) -> None:
        shown, local = type_name(given.base), f"{name.lstrip('@')}Out"
        self.before.append(f"{'IntPtr' if given.base in self.header.handles else shown} {local};")
        self.arguments.append(f"&{local}")
        if given.base in self.header.handles:
            self.outputs.append((shown, name, local if self.verb == "create" else f"new {shown}({local})"))
        elif given.base == "wend_bool":
            self.outputs.append(("bool", name, f"{local} != 0"))
        else:
            self.outputs.append(("int", name, f"checked((int){local})") if is_count(name) else (shown, name, local))

    def add_struct(self, given: Variable, optional: bool) -> None:
        shown, name = type_name(given.base), camel(given.name)
        self.parameters.append((f"{shown}{'?' * optional} {name}", optional))
        if optional:
            self.before.append(f"{shown} {name}Value = {name}.GetValueOrDefault();")
        self.arguments.append(f"{name}.HasValue ? &{name}Value : null" if optional else f"&{name}")

    def add_value(self, given: Variable) -> None:
        name = camel(given.name)
        if is_count(given.name) and self.single:
            self.arguments.append("1")
        elif is_count(given.name):
            first, *others = self.uncounted
            self.before += [f"Library.SameCount({first}.Count, {other}.Count, nameof({other}));" for other in others]
            self.arguments.append(f"(uint){first}.Count")
            self.uncounted = []
        elif given.base == "wend_bool":
            self.parameters.append((f"bool {name}", False))
            self.arguments.append(f"{name} ? 1u : 0u")
        else:
            self.parameters.append((f"{type_name(given.base)} {name}", False))
            self.arguments.append(f"{name}.Value" if is_id(given.base) else name)

    def declared_parameters(self) -> str:
        declared = [f"out {kind} {name}" for kind, name, _ in self.outputs[:-1]]
        trailing = not declared
        for text, optional in reversed(self.parameters):
            trailing = trailing and optional
            declared.insert(0, f"{text} = null" if trailing else text)
        return ", ".join(declared)


def method_lines(function: Function, owner: str, single: bool, header: Header) -> Iterator[str]:
    method = Method(header, function.name.removeprefix(f"{owner}_"), single)
    is_static = function.parameters[0].base != owner or function.parameters[0].pointers != 1
    if not is_static:
        method.arguments.append("Handle")
    for parameter in function.parameters[not is_static :]:
        if parameter.base in header.handles and parameter.pointers == 1:
            parameter = Variable(parameter.name, parameter.base, const=True, pointers=1)  # It is no output.
        method.add(parameter)
    result, _, value = method.outputs[-1] if method.outputs else ("void", "", "")
    head = type_name(owner) if method.verb == "create" else f"{'static ' * is_static}{result} {pascal(method.verb)}"
    call = f"Library.Check(Native.{function.name}({', '.join(method.arguments)}));"
    body = [*method.before, *method.pins, "    " * bool(method.pins) + call]
    body += [f"{name} = {each};" for _, name, each in method.outputs[:-1]]
    if value:
        body.append(f"Handle = {value};" if method.verb == "create" else f"return {value};")
    yield ""
    yield from summary(function.doc, 8)
    yield f"        public {head}({method.declared_parameters()})"
    yield "        {"
    yield from (f"            {line}" for line in body)
    yield "        }"


def is_batch(function: Function) -> bool:
    """Whether one item at a time makes sense."""
    arrays = [each for each in function.parameters if each.array]
    lists = any(each.name == "capacity" for each in function.parameters)
    return not lists and any(is_id(each.base) or not each.const for each in arrays)


def handle_blocks(header: Header) -> Iterator[list[str]]:
    for owner, doc in header.handles.items():
        name = type_name(owner)
        lines = [*summary(doc, 4), f"    public sealed unsafe partial class {name} : NativeHandle", "    {"]
        lines.append(f"        internal {name}(IntPtr handle) {{ Handle = handle; }}")
        lines.append(f"        internal override void Destroy(IntPtr handle) => Native.{owner}_destroy(handle);")
        for function in header.functions.values():
            # Callbacks need more care than can be generated: see Callbacks.cs.
            by_hand = any(each.base in header.callbacks for each in function.parameters)
            if function.name.startswith(f"{owner}_") and not by_hand:
                if not function.name.endswith(("_destroy", "_defaults")):
                    lines += method_lines(function, owner, False, header)
                if is_batch(function):
                    lines += method_lines(function, owner, True, header)
        yield [*lines, "    }"]
