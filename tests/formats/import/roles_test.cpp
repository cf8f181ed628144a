#include <string>
#include <utility>

#include "formats/import/import_fixture.hpp"
#include "formats/import/pattern.hpp"

namespace wend::test {
namespace {

using Names = std::vector<std::string>;

class Roles : public ImportTest {
 protected:
  ImportedLevel nodes(const std::string& list, std::vector<RoleRule> rules = {}) const {
    return load("a.gltf", gltf_with(R"("nodes": [)" + list + "]"), {.roles = std::move(rules)});
  }
  LevelObject with_extras(const std::string& extras, std::vector<RoleRule> rules = {}) const {
    return nodes(R"({"name": "Box", "mesh": 0, "extras": {)" + extras + "}}", std::move(rules)).level.objects.at(0);
  }
  LevelObject child(const std::string& parents, const std::string& own, std::vector<RoleRule> rules = {}) const {
    return object_named(nodes(R"({"name": "Parent", "children": [1], "extras": {)" + parents +
                                  R"(}}, {"children": [2]}, {"name": "Child", "mesh": 0, "extras": {)" + own + "}}",
                              std::move(rules)),
                        "Child");
  }
};

TEST_F(Roles, ReadsWhatADesignerWouldType) {
  const std::vector<std::pair<std::string, Role>> cases{
      {"", Role::no_collision},
      {R"("role": "", "colour": "red")", Role::no_collision},
      {R"("collision": "None")", Role::no_collision},
      {R"("Collision Type": "STATIC")", Role::static_collision},
      {R"("wend_collision": "dynamic")", Role::dynamic_collision},
      {R"("role": "ignore", "collision": "static")", Role::ignored},
      {R"("wend_role": " trigger ")", Role::trigger},
      {R"("WendRole": "room", "role": "trigger")", Role::room},
      {R"("wend_role": "static", "role": "trigger")", Role::static_collision},
      {R"("Role": "Platform", "collision": "dynamic")", Role::platform},
      {R"("wend-role": "Walk-off zone")", Role::walk_off},
      {R"("role": "tag_volume")", Role::tag_volume},
      {R"("role": "spawn")", Role::spawn},
  };
  for (const auto& [extras, role] : cases) {
    EXPECT_EQ(with_extras(extras).role, role) << extras;
    EXPECT_FALSE(with_extras(extras).bake_marker) << extras;
  }
}

TEST_F(Roles, AnUnknownValueIsAnErrorOnlyUnderOurOwnKey) {
  expect_error("a.gltf", gltf_with(R"("nodes": [{"name": "Box", "mesh": 0, "extras": {"wend_role": "triger"}}])"),
               {"\"Box\"", "\"triger\"", "trigger", "walk_off"});
  const ImportedLevel imported = nodes(R"({"mesh": 0, "extras": {"role": "enemy", "collision": "room"}},
                                          {"mesh": 0, "extras": {"role": "enemy"}})");
  EXPECT_EQ(imported.level.objects.at(0).role, Role::no_collision);
  EXPECT_EQ(imported.warnings.size(), 2U);
}

TEST_F(Roles, TheNodeBeatsItsMesh) {
  const std::string text = gltf_with(R"("nodes": [{"mesh": 0}, {"mesh": 0, "extras": {"role": "room"}}])");
  const ImportedLevel imported =
      load("a.gltf", replaced(text, R"({"prim)", R"({"extras": {"role": "trigger"}, "prim)"));
  EXPECT_EQ(imported.level.objects.at(0).role, Role::trigger);
  EXPECT_EQ(imported.level.objects.at(1).role, Role::room);
}

TEST_F(Roles, ChildrenInherit) {
  EXPECT_EQ(child(R"("collision": "dynamic")", "").role, Role::dynamic_collision);
  EXPECT_EQ(child(R"("role": "ignored")", R"("collision": "static")").role, Role::static_collision);
  EXPECT_EQ(child(R"("role": "room")", R"("collision": "none")").role, Role::no_collision);
  EXPECT_EQ(child(R"("role": "tag_volume", "tag": "water")", "").tag, "water");
  EXPECT_EQ(child("", "", {{"parent", Role::ignored}}).role, Role::ignored);
}

TEST_F(Roles, RulesBeatTheFileAndLaterRulesEarlierOnes) {
  EXPECT_EQ(with_extras(R"("role": "trigger")", {{"box", Role::static_collision}}).role, Role::static_collision);
  EXPECT_FALSE(with_extras(R"("collision": "static")", {{"box", Role::trigger}}).baked());
  EXPECT_EQ(with_extras("", {{"*", Role::ignored}, {"B?x", Role::no_collision}}).role, Role::no_collision);
  EXPECT_EQ(with_extras("", {{"B?x", Role::static_collision}, {"*", Role::ignored}}).role, Role::ignored);
  EXPECT_EQ(child("", R"("role": "room")", {{"parent", Role::ignored}}).role, Role::ignored);
}

TEST_F(Roles, AStaticMarkerIsBakedToo) {
  const RoleRule platform{"*", Role::platform};
  const RoleRule solid{"*", Role::static_collision};
  for (const LevelObject& object :
       {with_extras(R"("role": "platform", "collision": "static")"), with_extras("", {platform, solid}),
        with_extras("", {solid, platform}), child(R"("role": "platform", "collision": "static")", ""),
        child(R"("role": "platform")", R"("collision": "static")")}) {
    EXPECT_EQ(object.role, Role::platform);
    EXPECT_TRUE(object.bake_marker);
  }
}

TEST_F(Roles, ATriggerInAStaticBuildingIsNoWall) {
  EXPECT_FALSE(child(R"("collision": "static")", R"("role": "trigger")").baked());
  EXPECT_FALSE(child("", "", {{"parent", Role::static_collision}, {"child", Role::trigger}}).baked());
}

TEST_F(Roles, ATagComesFromTheRuleTheFileOrTheName) {
  EXPECT_EQ(with_extras(R"("tag": "mud")", {{"box", Role::tag_volume, "ice"}}).tag, "ice");
  EXPECT_EQ(with_extras(R"("tag": "mud")", {{"box", Role::tag_volume}}).tag, "mud");
  EXPECT_EQ(with_extras("", {{"box", Role::tag_volume}}).tag, "Box");
  EXPECT_EQ(with_extras(R"("tag": "Untagged")").tag, "");
}

TEST_F(Roles, APatternThatMatchesNothingWarnsWithALikelyName) {
  const ImportedLevel imported = nodes(R"({"name": "Floor", "mesh": 0}, {"name": "Door.001", "mesh": 0})",
                                       {{"floor", Role::static_collision}, {"door", Role::ignored}});
  ASSERT_EQ(imported.warnings.size(), 1U);
  EXPECT_NE(imported.warnings[0].find("\"door\""), std::string::npos);
  EXPECT_NE(imported.warnings[0].find("\"Door.001\""), std::string::npos);
}

TEST_F(Roles, EmptiesAreMarkersButGroupsAreNot) {
  const ImportedLevel imported = nodes(R"({"name": "Floor", "mesh": 0}, {"name": "Plain"},
      {"name": "Gates", "translation": [10, 0, 0], "children": [3], "extras": {"role": "trigger"}},
      {"name": "Gate", "scale": [1, 2, 3], "rotation": [0, 0.5, 0, 0.5]},
      {"name": "Start", "translation": [1, 2, 3], "children": [5], "extras": {"role": "spawn"}},
      {"name": "Eye", "camera": 0, "translation": [0, 2, 0]})");
  EXPECT_EQ(names_of(imported), (Names{"Floor", "Gate", "Start"}));
  EXPECT_TRUE(is_near(object_named(imported, "Gate").box.min, {7, -2, -1}));
  EXPECT_TRUE(is_near(object_named(imported, "Gate").box.max, {13, 2, 1}));
  EXPECT_EQ(object_named(imported, "Start").box, (Box{{1, 2, 3}, {1, 2, 3}}));
}

bool fits(std::string_view pattern, std::string_view name) {
  return importing::matches(importing::fold_case(pattern), importing::fold_case(name));
}

bool fits_by_definition(std::string_view pattern, std::string_view name) {
  if (pattern.empty()) return name.empty();
  if (pattern[0] == '*') {
    return fits_by_definition(pattern.substr(1), name) ||
           (!name.empty() && fits_by_definition(pattern, name.substr(1)));
  }
  return !name.empty() && (pattern[0] == '?' || pattern[0] == name[0]) &&
         fits_by_definition(pattern.substr(1), name.substr(1));
}

TEST(Pattern, AgreesWithItsDefinitionOnAllShortWords) {
  const auto words = [](std::string_view letters) {
    Names all{""};
    for (std::size_t i = 0; all[i].size() < 5; ++i) {
      for (const char letter : letters) all.push_back(all[i] + letter);
    }
    return all;
  };
  const Names names = words("ab");
  for (const std::string& pattern : words("ab*?")) {
    for (const std::string& name : names) ASSERT_EQ(fits(pattern, name), fits_by_definition(pattern, name)) << pattern;
  }
}

TEST(Pattern, KnowsCharactersBeyondAscii) {
  EXPECT_TRUE(fits("TÜR_?", "tür_城"));
  EXPECT_TRUE(fits("ДВЕРЬ Ё ŁÓDŹ ΟΔΟΣ", "дверь ё łódź οδος"));
  EXPECT_FALSE(fits("tür", "tur"));
}

}  // namespace
}  // namespace wend::test
