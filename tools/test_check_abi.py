import contextlib
import io
import platform
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import c_header
import check_abi

TEXT = c_header.HEADER.read_text(encoding="utf-8")
VERSION = "WEND_API uint32_t wend_version(void);"
GOAL_END = "} wend_goal_settings;"


def check(*texts: str, record: bool = True) -> tuple[int, str]:
    """Records the real header and then each text in turn, and gives the outcome for the last."""
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as output:
        header = Path(folder, "wend.h")
        for text in (TEXT, *texts):
            header.write_text(text, encoding="utf-8")
            flags = ["--record"] if record or text is TEXT else []
            status = check_abi.main(["--header", str(header), "--baseline", f"{folder}/abi.txt", *flags])
        return status, output.getvalue()


def changed(old: str, new: str) -> str:
    assert old in TEXT, old
    return TEXT.replace(old, new, 1)


class AbiCheck(unittest.TestCase):
    def test_passes_additions_once_they_are_recorded(self) -> None:
        for old, new in [
            (VERSION, VERSION + "\nWEND_API wend_status wend_more(const wend_vec3* at);"),
            (VERSION, VERSION + "\ntypedef struct wend_more { float x; } wend_more;"),
            ("WEND_OK = 0,", "WEND_OK = 0, WEND_MORE = 99,"),
            (GOAL_END, "double more; uint32_t most;" + GOAL_END),
            ("} wend_bake_settings2;", "const wend_jobs* jobs; } wend_bake_settings2;"),
        ]:
            with self.subTest(new):
                self.assertEqual(check(changed(old, new)), (0, ""))
                status, output = check(changed(old, new), record=False)
                self.assertEqual(status, 1)
                self.assertIn("is not recorded", output)

    def test_passes_other_comments_unrecorded(self) -> None:
        self.assertEqual(check(changed("/// Axis-aligned.", "/// Other words."), record=False), (0, ""))

    def test_lets_all_settings_grow_by_eight_bytes_but_not_into_their_padding(self) -> None:
        def faults_with(field: str) -> str:
            return check(re.sub(r"} wend_\w+_settings2?;", rf"{field} \g<0>", TEXT))[1]

        self.assertEqual(faults_with("double more;"), "")
        padded = re.findall(r"field wend_(\w+)\.more lies within", faults_with("uint32_t more;"))
        names = {name.replace("_settings", "") for name in padded}
        self.assertEqual(names, {"import", "bake", "jump2", "path", "object", "trigger", "goal", "percept"})

    def test_names_each_incompatible_change(self) -> None:
        for old, new, fault in [
            (VERSION, "", "function wend_version is gone"),
            (VERSION, VERSION.replace("uint32_t", "uint64_t"), "was uint32_t (), and is now uint64_t ()"),
            ("pool(uint32_t threads,", "pool(uint32_t threads, uint32_t more,", "function wend_jobs_create_pool was"),
            ("pool(uint32_t threads,", "pool(float threads,", "function wend_jobs_create_pool was"),
            ("double below, double above", "double above, double below", "function wend_world_locate was"),
            ("const wend_key2 keys[]", "const wend_key2* keys", "function wend_world2_set_timetable was"),
            ("WEND_IO = 6", "WEND_IO = 60", "constant WEND_IO was 6, and is now 60"),
            ("WEND_MAX_TAGS = 64", "WEND_MAX_TAGS = 128", "field wend_path_settings.costs was double[64]"),
            ("typedef uint64_t wend_link_id", "typedef uint32_t wend_link_id", "type wend_link_id was uint64_t"),
            ("(void* user, double done)", "(void* user, float done)", "type wend_progress_fn was"),
            ("  uint8_t r;\n  uint8_t g;", "  uint8_t g;\n  uint8_t r;", "field wend_color.r was uint8_t at 0 0"),
            ("  float width;", "  uint32_t width;", "field wend_line.width was float"),
            ("  wend_bool sprint;\n" + GOAL_END, GOAL_END, "field wend_goal_settings.sprint is gone"),
            ("} wend_vec2;", "double z; } wend_vec2;", "struct wend_vec2 was 16 16, and is now 24 24"),
            ("} wend_hit;", "uint32_t more; } wend_hit;", "field wend_hit.more is new in a struct that has no size"),
            # This one leaves the size as it was, so the library would read an older caller's padding.
            (GOAL_END, "uint32_t more;" + GOAL_END, "wend_goal_settings.more lies within an older caller's struct"),
            (GOAL_END, "uint32_t more : 1;" + GOAL_END, "cannot read"),
            (GOAL_END, "size_t more;" + GOAL_END, "no fixed width"),
            ("#include <stdint.h>", "#include <stdint.h>\n#pragma pack(1)", "no pragma"),
            (VERSION, f"#ifdef MORE\n{VERSION}\n#endif", "cannot read"),
        ]:
            with self.subTest(fault):
                status, output = check(changed(old, new))
                self.assertEqual(status, 1)
                self.assertIn(fault, output)

    def test_keeps_a_recorded_addition_and_does_not_record_a_fault(self) -> None:
        self.assertIn("wend_more is gone", check(changed(VERSION, VERSION + "WEND_API void wend_more(void);"), TEXT)[1])
        self.assertEqual(check(changed(VERSION, ""), changed(VERSION, ""))[0], 1)

    @unittest.skipUnless(platform.machine() == "x86_64", "it needs a compiler for both widths of pointer")
    def test_lays_structs_out_as_the_compiler_does(self) -> None:
        header = c_header.parse(TEXT)
        for pointer_bytes, flags in [(8, "-m64"), (4, "-m32 -malign-double")]:
            claims = []
            for name, struct in header.structs.items():
                layout = header.layout(struct, pointer_bytes)
                claims.append(f"sizeof({name}) == {layout.size}")
                claims += [f"offsetof({name}, {f.name}) == {at}" for f, at in zip(struct.fields, layout.offsets)]
            source = TEXT + "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims)
            command = ["gcc", "-xc", "-std=c11", "-ffreestanding", "-fsyntax-only", *flags.split(), "-"]
            self.assertEqual(subprocess.run(command, input=source, text=True, capture_output=True).stderr, "")
