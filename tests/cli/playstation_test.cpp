#include <nlohmann/json.hpp>

#include "cli/command_test.hpp"
#include "formats/export/pack_reader.hpp"

namespace wend::output_test {
namespace {

using nlohmann::json;

class PlayStation : public CommandTest {
 protected:
  void SetUp() override {
    // A floor of 12 by 8 m, with a box for each role.
    std::string level = "o Floor\nv 0 0 0\nv 0 0 8\nv 12 0 8\nv 12 0 0\nf -4 -3 -2 -1\n";
    level += "o Door\nv 5 0 1\nv 5.2 2 1\nv 5 2 3\nf -3 -2 -1\n";
    level += "o Plate\nv 8 0 5\nv 9 1 5\nv 9 0 6\nf -3 -2 -1\n";
    level += "o Start\nv 2 0 6\nv 2 1 6\nv 2 2 6\nf -3 -2 -1\n";
    level += "o Pond\nv 9 -1 0\nv 12 1 0\nv 12 0 3\nf -3 -2 -1\n";
    folder.write("yard.obj", level);
    folder.write("roles.json",
                 R"({"dynamic": "Door", "trigger": "Plate", "spawn": "Start", "tag_volume": "Pond=water"})");
  }

  void write_scene(const std::string& rest, const std::string& more_levels = "") const {
    folder.write("scene.json", R"({"version": 1, "levels": [{"file": "yard.obj", "settings": "roles.json"})" +
                                   more_levels + "]" + rest + "}");
  }

  json json_of(const std::string& arguments) const { return json::parse(output_of(arguments + " --json")); }
};

TEST_F(PlayStation, ALevelsRolesAndAWendFilesMarkersReachThePack) {
  output_of("export yard.obj --settings roles.json -o level.splashpack");
  WalkedPack pack(folder.read("level.splashpack"));
  EXPECT_EQ(pack.sections["names"], WalkedPack::Records{"Door"});
  EXPECT_EQ(pack.sections["colliders"].size(), 1U);
  EXPECT_EQ(signed_at(pack.header, 16, 2), -82);
  EXPECT_EQ(signed_at(pack.header, 20, 2), 246);

  output_of("bake yard.obj --settings roles.json");
  WalkedPack baked(output_of("export yard.wend --format splashpack -o -"));
  EXPECT_EQ(baked.sections["triggers"], pack.sections["triggers"]);
  EXPECT_EQ(baked.sections["triggers"].size(), 1U);
  EXPECT_EQ(baked.nav_block, output_of("export yard.wend --format psx-nav -o -"));
}

TEST_F(PlayStation, ASceneGivesThePlayerInteractablesAndUntouchedScripts) {
  const std::string bytecode("\x1BLuaR\0\1\4\4\4\4\1\x19\x93\r\n\x1A\n\xFF\0", 20);
  folder.write("door.luac", bytecode);
  folder.write("plate.lua", "-- caf\xE9\r\nfunction onTriggerEnter() end\r\n");
  write_scene(R"(, "agents": [{"player": true, "speed": 6}],
      "objects": [{"name": "Door", "script": "door.luac", "interactable": {"radius": 3}},
                  {"name": "Post", "size": [1, 2, 1], "position": [7, 1, 7], "collision": "static"}],
      "triggers": [{"name": "Plate", "script": "plate.lua"}])");
  const Ran ran = wend("export scene.json -o scene.splashpack");
  EXPECT_FALSE(mentions(ran.err, "warning")) << ran.err;
  WalkedPack pack(folder.read("scene.splashpack"));
  EXPECT_EQ(pack.sections["scripts"], (WalkedPack::Records{bytecode, folder.read("plate.lua")}));
  EXPECT_EQ(pack.count(48), 8U);

  const json info = json_of("info scene.splashpack");
  EXPECT_EQ(info["kind"], "splashpack");
  for (const auto& [key, count] : {std::pair{"objects", 2}, {"colliders", 2}, {"triggers", 1}, {"interactables", 1}}) {
    EXPECT_EQ(info[key], count) << key;
  }
  EXPECT_NEAR(info["player"]["position"][2].get<double>(), 6, 0.03);
}

TEST_F(PlayStation, ASceneOfSeveralLevelsBecomesOneFloor) {
  write_scene("",
              R"(, {"file": "yard.obj", "name": "far", "settings": "roles.json", "position": [30, 2, 0], "yaw": 90})");
  output_of("export scene.json -o two.nav");
  EXPECT_EQ(json_of("info two.nav")["islands"], 2);
  const json path = json_of("path two.nav --from=31,2,-1 --to=37,2,-9");
  EXPECT_NEAR(path["length"].get<double>(), 10, 0.01);
  EXPECT_NEAR(path["end"][1].get<double>(), 2, 0.05);
}

TEST_F(PlayStation, InfoAndPathAgreeOnEveryFormOfANavmesh) {
  output_of("bake '" WEND_SOURCE_DIR "/samples/keep.glb' --gte-scale 50");
  output_of("export keep.wend -o keep.nav");
  output_of("export keep.wend -o keep.wndc");
  output_of("export keep.wend --format splashpack -o unnamed");
  const std::string path = "path --from=-7.5,0,13 --to=-8,3.2,-13 ";
  const json info = json_of("info keep.wend");
  EXPECT_EQ(info["console_bytes"], folder.read("keep.wndc").size());
  const double length = json_of(path + "keep.wend")["length"];
  for (const std::string file : {"keep.nav --gte-scale 50", "unnamed --gte-scale 50", "keep.wndc"}) {
    const json read = json_of("info " + file);
    for (const char* key : {"regions", "portals", "islands", "nav_block_bytes", "start_region"}) {
      EXPECT_EQ(read[key], info[key]) << key;
    }
    EXPECT_NEAR(read["area"].get<double>(), info["area"].get<double>(), 1e-6);
    EXPECT_NEAR(json_of(path + file)["length"].get<double>(), length, 0.05);
  }
}

TEST_F(PlayStation, AConsoleLevelHoldsAScenesLinksTagsAndBoxes) {
  write_scene(
      R"(, "links": [{"name": "Warp", "kind": "teleport", "points": [[1, 0, 1], [11, 0, 7]], "tags": ["magic"]}])");
  for (int run = 0; run < 2; ++run) output_of("export scene.json --format console -o yard.dat");
  const json info = json_of("info yard.dat");
  EXPECT_EQ(info["kind"], "console");
  EXPECT_EQ(info["gte_scale"], 100);
  EXPECT_EQ(info["tags"], (json{0, 1}));
  EXPECT_EQ(info["links"], 2);
  EXPECT_EQ(info["boxes"], 2);
  const std::string path = "path yard.dat --from=1,0,2 --to=11,0,6";
  EXPECT_NEAR(json_of(path)["cost"].get<double>(), 2, 0.05);
  EXPECT_NEAR(json_of(path + " --cost 1=impassable")["cost"].get<double>(), std::hypot(10, 4), 0.01);
  EXPECT_EQ(wend("path yard.dat --from=1,0,2 --to=11,0,1 --snap 0.2 --cost 0=impassable").status, 1);

  std::string bytes = folder.read("yard.dat");
  folder.write("cut.wndc", bytes.substr(0, bytes.size() - 4));
  expect_refused("info cut.wndc", "cut.wndc: the console level is cut short");
  bytes[100] ^= 1;
  folder.write("bad.wndc", bytes);
  expect_refused("path bad.wndc --from=1,0,2 --to=11,0,6", "bad.wndc: the console level is damaged");
}

TEST_F(PlayStation, AHeaderCompilesAsCAndCppWhateverTheNames) {
  write_scene(R"(, "blocked": ["water"], "links": [{"name": "*/ #error ??/", "points": [[1, 0, 1], [4, 0, 1]]}],
      "triggers": [{"name": "a b", "size": [1, 1, 1]}, {"name": "a-b", "size": [1, 1, 1]},
                   {"name": "\u6249 /* \\", "size": [1, 1, 1]}])");
  for (const std::string name : {"2 floors!", "int", "\xE6\x89\x89", "_Keep.v2", "int"}) {
    output_of("export scene.json -o '" + name + ".h'");
  }
  folder.write("main.c",
               "#include \"\xE6\x89\x89.h\"\n"
               R"(#include <stdio.h>
    #include "wend_console.h"
    #include "2 floors!.h"
    #include "int.h"
    #include "int.h"
    #include "_Keep.v2.h"
    int main(void) {
      const WendVec3 start = INT_LEVEL_START;
      if ((uintptr_t)wend_2_floors_level % 4 != 0 || sizeof wend_level != sizeof keep_v2_level) return 1;
      if (INT_LEVEL_BOX_DOOR != 0 || INT_LEVEL_BOX_A_B != 2 || INT_LEVEL_BOX_A_B_3 != 3 || INT_LEVEL_BOX_4 != 4) return 2;
      if (INT_LEVEL_BLOCKED_TAGS != 1u << INT_LEVEL_TAG_WATER || INT_LEVEL_LINK_ERROR != 0) return 3;
      if (start.x != -20972 || start.z != 62915) return 4;
      return fwrite(int_level, sizeof int_level, 1, stdout) != 1;
    }
)");
  const std::string level = output_of("export scene.json --format console -o -");
  for (const char* language : {"c -std=c99", "c++ -std=c++11"}) {
    const std::string line = "cd '" + folder.path().string() + "' && '" WEND_COMPILER "' -x " + language +
                             " -Wall -Wextra -Wpedantic -Werror -I '" WEND_SOURCE_DIR
                             "/console' main.c && ./a.out >out";
    EXPECT_EQ(std::system(line.c_str()), 0) << language;
    EXPECT_EQ(folder.read("out"), level);
  }
  expect_refused("export scene.json --format c-header -o main.c", "not one of Wend's exports");
}

TEST_F(PlayStation, IntoWritesANewFileAndNeverHarmsSplashEdits) {
  const std::string original = make_pack({.version = 27, .eyes = {-82, -74, 246}}).bytes;
  folder.write("scene_0.splashpack", original);
  const Ran ran = wend("export yard.obj --settings roles.json --into scene_0.splashpack -o new.splashpack");
  EXPECT_EQ(ran.status, 0);
  EXPECT_FALSE(mentions(ran.err, "warning")) << ran.err;
  EXPECT_TRUE(WalkedPack(folder.read("new.splashpack")).sections == WalkedPack(original).sections);
  EXPECT_EQ(json_of("path new.splashpack --from=1,0,1 --to=4,0,5")["status"], "complete");

  folder.write("cut.splashpack", original.substr(0, 900));
  folder.write("lost_table.splashpack", std::string(original).replace(68, 4, "\x01\x01\x10\x01"));
  folder.write("broken.json", R"({"version": 1, "levels": [{"file": "yard.obj"},]})");
  const std::set<std::string> names = folder.names();
  expect_refused("export yard.obj --into scene_0.splashpack -o scene_0.splashpack", "this is an input");
  expect_refused("export yard.obj -o scene_0.splashpack", "not one of Wend's exports");
  expect_refused("export yard.obj --into new.splashpack -o scene_0.splashpack", "not one of Wend's exports");
  expect_refused("export yard.obj --into lost_table.splashpack -o a", "cut short");
  expect_refused("export yard.obj --into cut.splashpack -o a", "cut.splashpack: the pack is cut short");
  expect_refused("export yard.obj --into yard.obj -o a", "yard.obj: this is not a splashpack");
  expect_refused("export yard.obj --into scene_0.splashpack --format obj -o a", "--into writes a splashpack");
  expect_refused("export broken.json -o a.splashpack", "broken.json:1: ");
  expect_refused("info cut.splashpack", "cut.splashpack: the pack is cut short");
  expect_refused("path scene_0.splashpack --from=0,0,0 --to=1,0,1", "the pack has no nav block");
  expect_refused("path new.splashpack --from=0,0,0 --to=1,0,1 --max-step 1", "it is baked already");
  EXPECT_EQ(folder.read("scene_0.splashpack"), original);
  EXPECT_EQ(folder.names(), names);
}

}  // namespace
}  // namespace wend::output_test
