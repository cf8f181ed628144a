#include "wend/formats/level_settings.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <limits>

#include "formats/export/output_support.hpp"

namespace wend::output_test {
namespace {

using Settings = std::vector<Setting>;

constexpr double infinity = std::numeric_limits<double>::infinity();

Result<LevelSettings> resolve(const Settings& settings) { return LevelSettings::from(settings); }

Result<Settings> read(const std::string& text) { return read_settings_file(ScratchFolder().write("s.json", text)); }

std::string utf16(const std::string& ascii, bool big_endian) {
  std::string text = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : ascii) text += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return text;
}

TEST(LevelSettings, EveryNumberReachesItsOwnField) {
  for (const NumericSetting& setting : numeric_settings()) {
    const double value = BakeSettings{}.*setting.field * 1.25;
    const BakeSettings bake = resolve({{std::string(setting.name), fmt::to_string(value)}}).value().bake;
    for (const NumericSetting& other : numeric_settings()) {
      EXPECT_EQ(bake.*other.field, other.name == setting.name ? value : BakeSettings{}.*other.field);
    }
  }
}

TEST(LevelSettings, ThePresetComesFirstAndThenTheLastValueWins) {
  const BakeSettings bake = resolve({{"cell_size", "0.2"},
                                     {"preset", "multi_level"},
                                     {"no_refine", "true"},
                                     {"--cell-size", ".1"},
                                     {"--preset", "Terrain"}})
                                .value()
                                .bake;
  EXPECT_EQ(bake.cell_size, 0.1);
  EXPECT_EQ(bake.cell_height, 0.04);
  EXPECT_EQ(bake.partition, Partition::monotone);
  EXPECT_FALSE(bake.refine);
}

TEST(LevelSettings, ImportSettingsAndRolesKeepTheirOrder) {
  const ImportSettings import = resolve({{"up", "Z"},
                                         {"scale", "1e-2"},
                                         {"left-handed", "true"},
                                         {"ignore", "*"},
                                         {"tag_volume", "a=b=water"},
                                         {"static", "a=b"}})
                                    .value()
                                    .import;
  EXPECT_EQ(import.up, UpAxis::z);
  EXPECT_EQ(import.scale, 0.01);
  EXPECT_TRUE(import.left_handed);
  ASSERT_EQ(import.roles.size(), 3U);
  EXPECT_EQ(import.roles[0].role, Role::ignored);
  EXPECT_EQ(import.roles[1].pattern + "|" + import.roles[1].tag, "a=b|water");
  EXPECT_EQ(import.roles[2].pattern + "|" + import.roles[2].tag, "a=b|");
}

TEST(LevelSettings, BoundsTakeFourOrSixNumbers) {
  const auto bounds = [](const std::string& text) { return resolve({{"bounds", text}}).value().bake.bounds; };
  EXPECT_EQ(bounds("-1,-2,-3,4,5,+6"), (Box{{-1, -2, -3}, {4, 5, 6}}));
  EXPECT_EQ(bounds("-1, -3, 4, 6"), (Box{{-1, -infinity, -3}, {4, infinity, 6}}));
  EXPECT_EQ(bounds("-inf 0  -inf inf 3 inf"), (Box{{-infinity, 0, -infinity}, {infinity, 3, infinity}}));
}

TEST(LevelSettings, BadValuesAreNamedWithWhatIsWanted) {
  const std::vector<std::pair<Setting, std::string>> cases{
      {{"--cell-size", "0,05"}, "--cell-size is \"0,05\"; give a number from 0.001 to 10 (m), with a point"},
      {{"cell_size", "5cm"}, "no unit"},
      {{"cell_size", "nan"}, "give a number"},
      {{"cell_size", "1e999"}, "give a number"},
      {{"cell_size", ""}, "give a number"},
      {{"max_slope", "90"}, "from 0 to 85"},
      {{"max_step", "2"}, "--agent-height"},
      {{"scale", "0"}, "above 0"},
      {{"scale", "inf"}, "above 0"},
      {{"up", "-z"}, "give y or z"},
      {{"preset", "outdoor"}, "give indoor, terrain, multi-level or compact"},
      {{"refine", "maybe"}, "give true or false"},
      {{"bounds", "1,2,3"}, "6 numbers"},
      {{"bounds", "0,0,,1,1"}, "6 numbers"},
      {{"bounds", "0,0,1,1,"}, "6 numbers"},
      {{"bounds", "1,1,0,0"}, "lowest corner"},
      {{"tag_volume", "=water"}, "a pattern"},
      {{"cel_size", "1"}, "did you mean \"cell_size\"?"},
      {{"maxPlaneError", "1"}, "did you mean \"max_plane_error\"?"},
      {{"radius", "1"}, "did you mean \"agent_radius\"?"},
      {{"favourite_colour", "1"}, "--help"}};
  for (const auto& [setting, expected] : cases) EXPECT_PRED2(mentions, fault_of(resolve({setting})), expected);
}

TEST(SettingsFile, ReadsEveryKindOfValueInOrder) {
  EXPECT_EQ(read(R"({"room": ["A*", "B"], "max-slope": 30, "bounds": [[-1, -2.5], [3, "inf"]], "refine": false,
                     "ignore": "C", "room": "D", "spawn": [], "cell_size": "0.1"})")
                .value(),
            (Settings{{"room", "A*"},
                      {"room", "B"},
                      {"max-slope", "30"},
                      {"bounds", "-1,-2.5,3,inf"},
                      {"refine", "false"},
                      {"ignore", "C"},
                      {"room", "D"},
                      {"cell_size", "0.1"}}));
  EXPECT_EQ(read("{}").value(), Settings{});
}

TEST(SettingsFile, ReadsWhatEditorsAndShellsWrite) {
  const std::string plain = R"({"cell_size": 0.1})";
  for (const std::string& text : {"\xEF\xBB\xBF" + plain, utf16(plain, false), utf16(plain, true),
                                  std::string("// Fine.\r\n{\r\n\t\"cell_size\": /* m */ 1e-1\r\n}\r\n// End")}) {
    EXPECT_EQ(read(text).value(), (Settings{{"cell_size", "0.1"}}));
  }
}

TEST(SettingsFile, FaultsNameTheFileAndThePlace) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "line 1"},
      {"{\n\"cell_size\": 0.1\n\"up\": \"z\"}", "line 3"},
      {"{} {}", "line 1"},
      {std::string("{}\0x", 4), "zero byte"},
      {"[1]", "a JSON object"},
      {"3", "a JSON object"},
      {std::string(100'000, '['), "nest deeper"},
      {std::string(2 << 20, ' '), "1 MiB"},
      {R"({"cell_size": 1e999})", "1e999"},
      {R"({"cell_size": -1})", "cell_size is \"-1\""},
      {R"({"cell_size": [1]})", "cell_size is a list"},
      {R"({"cell_size": null})", "cell_size is null"},
      {R"({"bounds": []})", "6 numbers"},
      {R"({"walker": {"height": 2}})", "\"walker\" is not a setting"},
      {R"({"celsize": 1})", "did you mean \"cell_size\"?"},
      {R"({"cell_size": 1, "cell-size": 2})", "cell-size is set twice"},
      {R"({"refine": true, "no-refine": true})", "set twice"}};
  for (const auto& [text, expected] : cases) {
    const std::string fault = fault_of(read(text));
    EXPECT_PRED2(mentions, fault, "s.json: ");
    EXPECT_PRED2(mentions, fault, expected);
  }
}

}  // namespace
}  // namespace wend::output_test
