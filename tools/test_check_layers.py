import contextlib
import io
import tempfile
import unittest
from pathlib import Path

import check_layers

HEADERS = ["include/wend/core/a.hpp", "include/wend/bake/b.hpp", "src/bake/grid.hpp", "apps/cli/flags.hpp"]
HEADERS += ["include/wend/core/internal/c.hpp"]


def check(files: dict[str, str], links: str = "") -> tuple[int, str]:
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as output:
        for name, text in {**dict.fromkeys(HEADERS, ""), **files, "links.txt": links}.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return check_layers.main([folder, f"{folder}/links.txt"]), output.getvalue().strip()


class LayerCheck(unittest.TestCase):
    def test_accepts_what_the_table_allows(self) -> None:
        bake = ['"wend/core/a.hpp"', '"grid.hpp"', '"bake/grid.hpp"', "<hwy/highway.h>", "<vector>"]
        files = {
            "src/bake/x.cpp": "".join(f"#include {header}\n" for header in bake),
            "src/formats/x.cpp": '#include "wend/bake/b.hpp"\n#include <nlohmann/json.hpp>\n',
        }
        self.assertEqual(check(files, "bake wend::core\nformats wend_stb\ncore glm::glm\n"), (0, ""))

    def test_names_each_forbidden_include(self) -> None:
        for file, header, fault in [
            ("src/navmesh/x.cpp", "wend/bake/b.hpp", "navmesh may not use the layer bake"),
            ("src/world/x.cpp", "../../include/wend/bake/b.hpp", "world may not use the layer bake"),
            ("src/formats/x.cpp", "bake/grid.hpp", "private to the sources of bake"),
            ("include/wend/bake/x.hpp", "bake/grid.hpp", "private to the sources of bake"),
            ("include/wend/bake/x.hpp", "wend/core/internal/c.hpp", "internal, and so not installed"),
            ("src/bake/x.cpp", "../../apps/cli/flags.hpp", "outside the layers"),
            ("src/bake/x.cpp", "nlohmann/json.hpp", "bake may not use nlohmann-json"),
            ("include/wend/core/x.hpp", "fmt/format.h", "a public header may not need fmt"),
            ("src/bake/x.cpp", "recastnavigation/Recast.h", "not a known library"),
            ("src/formats/x.cpp", "unistd.h", "not a known library"),
        ]:
            with self.subTest(file=file, header=header):
                status, output = check({file: f'// A comment.\n#  include "{header}"\n'})
                self.assertEqual(status, 1)
                self.assertIn(f"{file}:2: {header}: {fault}", output)

    def test_names_each_forbidden_link(self) -> None:
        for link, fault in [
            ("core wend::navmesh", "wend::core links wend::navmesh: core may not use the layer navmesh"),
            ("world wend_bake", "wend::world links wend_bake: world may not use the layer bake"),
            ("navmesh assimp::assimp", "wend::navmesh links assimp::assimp: navmesh may not use Assimp"),
            ("bake Recast", "wend::bake links Recast: not a known library"),
        ]:
            with self.subTest(link=link):
                status, output = check({}, link)
                self.assertEqual(status, 1)
                self.assertIn(fault, output)

    def test_refuses_a_folder_that_is_no_layer(self) -> None:
        self.assertEqual(check({"src/misc/x.cpp": ""}), (1, "src/misc/x.cpp: not in a known layer"))


class PortabilityCheck(unittest.TestCase):
    def test_names_each_kind_of_fault(self) -> None:
        for file, line, fault in [
            ("src/bake/x.cpp", "n = __builtin_ctz(m);", "__builtin_ctz: a compiler extension"),
            ("src/bake/x.cpp", "unsigned __int128 wide;", "__int128: a compiler extension"),
            ("src/bake/x.cpp", "#pragma GCC unroll 4", "#pragma GCC: a compiler extension"),
            ("src/bake/x.cpp", "turn = 2 * M_PI;", "M_PI: not standard"),
            ("bindings/c/x.cpp", "p = std::aligned_alloc(8, 8);", "aligned_alloc: not on every system"),
            ("apps/cli/x.cpp", "#include <sys/stat.h>", "<sys/stat.h>: not on every system"),
            ("src/bake/x.cpp", "n = 1'000; unsigned long m = 2'000;", "long: long has 32 bits"),
            ("src/bake/x.cpp", "mask = 1UL << 40;", "1UL: long has 32 bits"),
            ("src/formats/x.cpp", "name = path.string();", ".string(): narrow paths"),
            ("src/formats/x.cpp", "std::ifstream stream(path);", "ifstream stream(: Windows changes"),
            ("src/bake/x.cpp", "const auto* at = std::ranges::find(all, 1);", "auto* at = std::ranges::find(: MSVC"),
            ("src/bake/x.cpp", f'text = R"({"x" * 17000})";', "a string too long"),
            ("include/wend/core/x.hpp", "n = std::numeric_limits<int>::max();", "max: a macro of windows.h"),
            ("include/wend/core/x.hpp", "double far = 0;", "far: a macro of windows.h"),
        ]:
            with self.subTest(line=line[:40]):
                status, output = check({file: f"#ifdef __GNUC__\n#endif\n#ifdef WEND_X\n{line}\n#endif\n"})
                self.assertEqual(status, 1)
                self.assertIn(f"{file}:4: {fault}", output)

    def test_accepts_guarded_code_and_mere_words(self) -> None:
        text = """// A long way from M_PI.
            say("too long", '"', R"(a "long" one)");
            long long count = 1LL;
            std::ifstream stream(path,
                                 std::ios::binary);
            n = (std::max)(a, b);
            #if defined(_WIN32)
            #if WEND_X
            #endif
            long handle;
            #else
            n = __builtin_ctz(isatty(2));
            #endif
        """
        self.assertEqual(check({"include/wend/core/x.hpp": text}), (0, ""))
