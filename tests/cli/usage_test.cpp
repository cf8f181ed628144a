#include <algorithm>

#include "cli/command_test.hpp"
#include "wend/bake/bake.hpp"

namespace wend::output_test {
namespace {

using Usage = CommandTest;

TEST_F(Usage, PrintsTheVersion) { EXPECT_EQ(output_of("--version"), "wend " WEND_VERSION "\n"); }

TEST_F(Usage, HelpNamesEveryCommandSettingAndStage) {
  for (const std::string command : {"bake", "info", "export"}) {
    EXPECT_PRED2(mentions, output_of("--help"), command);
    EXPECT_PRED2(mentions, output_of(command + " -h"), "wend " + command);
  }
  const std::string help = output_of("bake --help");
  for (const NumericSetting& setting : numeric_settings()) {
    std::string flag = "--" + std::string(setting.name);
    std::ranges::replace(flag, '_', '-');
    EXPECT_PRED2(mentions, help, flag + " ");
  }
  for (std::size_t stage = 0; stage < stage_count; ++stage) {
    EXPECT_PRED2(mentions, help, std::string(stage_name(static_cast<Stage>(stage))));
  }
  EXPECT_PRED2(mentions, help, "--cell-size METRES");
  EXPECT_PRED2(mentions, help, "[0.05, 0.08, 0.05]");
}

TEST_F(Usage, MistakesGetAPointer) {
  expect_refused("", "wend bake LEVEL");
  expect_refused("baek level.obj", "did you mean bake?");
  expect_refused("bake", "LEVEL is required");
  expect_refused("bake a.obj b.obj", "\"b.obj\" is one argument too many");
  expect_refused("bake a.obj --cel-size 0.1", "did you mean --cell-size?");
  expect_refused("bake --cell_size=0.1 a.obj", "did you mean --cell-size?");
  expect_refused("bake a.obj --cell-size", "--cell-size");
  expect_refused("bake a.obj --ignore= --json", "--ignore= has no value");
  expect_refused("bake a.obj --settings a.json --settings b.json", "more than once");
  expect_refused("export a.wend", "--output is required");
  for (const std::string threads : {"-1", "two", "1.5", "1025", "99999999999"}) {
    expect_refused("bake a.obj --threads " + threads, "--threads is \"" + threads);
  }
}

TEST_F(Usage, AFailedWriteToStandardOutputIsAnError) {
  expect_refused("--version >&-", "standard output");
  if (std::filesystem::exists("/dev/full")) expect_refused("--help >/dev/full", "standard output");
}

TEST_F(Usage, MessagesKeepLettersAndEscapeControls) {
  expect_refused(
      "info 'caf\xC3\xA9\xE5\x9F\x8E\xF0\x9F\x8F\xB0 \x1B[2J\n\xC2\x9B\xFF\xE2\x80\xAE\xE2\x80\xAC'",
      "caf\xC3\xA9\xE5\x9F\x8E\xF0\x9F\x8F\xB0 \\x1B[2J\\x0A\\xC2\\x9B\\xFF\\xE2\\x80\\xAE\\xE2\\x80\\xAC: ");
}

}  // namespace
}  // namespace wend::output_test
