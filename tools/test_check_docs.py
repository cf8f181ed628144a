import tempfile
import unittest
from pathlib import Path

import check_docs

SOURCE = "#include <b>\n#include <a>\nint main() {\n  first(1,\n        2);\n  hidden();\n  second();\n}\n"
# Stands in for the command: it knows `bake --json`, prints one line, and fails on a file called bad.
WEND = """#!/bin/sh
case "$*" in
  "bake --help") echo "wend bake --json" ;;
  *bad*) echo "no good" >&2; exit 2 ;;
  run*) grep -qs oops samples/example.lua && echo "example.lua:1: oops" >&2 ;;
esac
echo done
"""


class CheckDocs(unittest.TestCase):
    def faults(self, page: str) -> list[str]:
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder)
            (root / "samples").mkdir()
            (root / "samples/main.cpp").write_text(SOURCE)
            (root / "samples/gatehouse.json").write_text("{}")
            (root / "other.md").write_text("# The `.wend` file\n```sh\n# No heading\n```\n## Limits\n## Limits\n")
            (root / "wend").write_text(WEND)
            (root / "wend").chmod(0o755)
            (root / "page.md").write_text(page)
            return check_docs.page_faults(root / "page.md", root, root / "wend")

    def test_links(self) -> None:
        good = "# Top\n[a](other.md#the-wend-file) [b](other.md#limits-1) [c](#top) [d](https://x/y) `f[0](x)`\n"
        self.assertEqual(self.faults(good), [])
        self.assertEqual(
            self.faults("[a](gone.md)\n[b](other.md#no-heading)\n"),
            ["page.md:1: there is no gone.md", "page.md:2: other.md has no heading for #no-heading"],
        )

    def test_excerpts(self) -> None:
        for code in ("#include <a>\n#include <b>\nfirst(1, 2);\n\nsecond();", "first(1, 2);\n// ...\nsecond();"):
            self.assertEqual(self.faults(f"```cpp\n{code}\n```\n"), [])
        for code in ("first(1, 3);", "first(1, 2);\nsecond();", "second();\n\nfirst(1, 2);", "#include <c>"):
            self.assertEqual(len(self.faults(f"```cpp\n{code}\n```\n")), 1, code)
        self.assertEqual(len(self.faults("```c\nsecond();\n```\n")), 1)

    def test_examples_that_run(self) -> None:
        for block, count in (
            ("sh\nwend bake samples/main.cpp  # bad\nwend bake bad.obj --json | cat", 0),
            ("sh\nbuild/wend bake samples/bad.obj\nwend bake mine.obj --jsno\nwend brew mine.obj", 3),
            ("console\n$ wend info x\ndone", 0),
            ("console\n$ wend info x\nundone", 1),
            ("lua\nprint(1)", 0),
            ("lua\noops()", 1),
            ("jsonc scene\n{}", 0),
            ("jsonc scnee\n{}", 1),
        ):
            self.assertEqual(len(self.faults(f"```{block}\n```\n")), count, block)
