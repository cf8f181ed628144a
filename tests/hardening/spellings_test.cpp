#include "hardening/files.hpp"
#include "wend/formats/internal/scene.hpp"
#include "wend/formats/level_2d.hpp"

namespace wend::hardening {
namespace {

class SideFiles : public testing::Test {
 protected:
  SideFiles() { std::filesystem::create_directory(folder.path("Données")); }

  ScratchFolder folder;
};

TEST_F(SideFiles, OfGltfAreFoundInAnyCase) {
  const std::array<float, 9> corners{0, 0, 0, 0, 0, 2, 3, 0, 0};
  folder.write("Données/Floor.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
  const auto file = folder.write("a.GLTF", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
    "scenes": [{"nodes": [0]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "DONNÉES\\floor.BIN"}]})");
  EXPECT_EQ(import_level(file).value().level.objects.at(0).triangles.at(0).corners[2].x, 3);
}

TEST_F(SideFiles, OfTiledAreFoundInAnyCaseUnlessTwoFit) {
  const std::string tileset = R"(<tileset tilewidth="8" tileheight="8"><tile id="0" type="solid"/></tileset>)";
  folder.write("Données/Rock.tsx", tileset);
  const auto file = folder.write("a.TMX", R"(<map orientation="orthogonal" width="2" height="1" tilewidth="8"
    tileheight="8"><tileset firstgid="1" source="données\rock.TSX"/>
    <layer name="A" width="2" height="1"><data encoding="csv">1,1</data></layer></map>)");
  EXPECT_EQ(import_level_2d(file).value().colliders.at(0).grids.at(0).tiles.size(), 2);

  if (std::filesystem::exists(folder.path("Données/ROCK.tsx"))) return;  // Here no two names can differ only in case.
  folder.write("Données/ROCK.tsx", tileset);
  EXPECT_THAT(fault_of(import_level_2d(file)), HasSubstr("there is no file"));
}

TEST_F(SideFiles, OfAScenePreferTheVeryName) {
  folder.write("Données/Plate.lua", "-- Plate");
  const auto file = folder.write("a.json", R"({"version": 1, "scripts": ["données/../données/plate.lua"]})");
  EXPECT_EQ(RunningScene::read(file).value().info().scripts.at(0).source, "-- Plate");
  folder.write("Données/plate.lua", "-- plate");
  EXPECT_EQ(RunningScene::read(file).value().info().scripts.at(0).source, "-- plate");
}

TEST(Spellings, SettingsAreDecodedAsLevelsAre) {
  const ScratchFolder folder;
  const std::string windows_1252 = "{\"ignore\": \"Caf\xE9\"}";
  std::string unmarked_utf16;
  for (const char letter : windows_1252) unmarked_utf16 += {letter, '\0'};
  for (const std::string& text : {windows_1252, unmarked_utf16, windows_1252 + "\r\n\x1A"}) {
    EXPECT_TRUE(read_settings_file(folder.write("a.json", text)).value() == (std::vector<Setting>{{"ignore", "Café"}}));
  }
}

TEST(Spellings, TypingErrorsInJsonAreNamed) {
  const ScratchFolder folder;
  const auto comma = folder.write("comma.json", "{\n\"tile_size\": 1,\n}");
  EXPECT_THAT(fault_of(import_level_2d(comma)), HasSubstr("line 2: JSON takes no comma before '}'"));
  EXPECT_THAT(fault_of(read_settings_file(comma)), HasSubstr("a comma too many"));
  const auto quoted = folder.write("quoted.json", R"({"version": "1"})");
  EXPECT_THAT(fault_of(import_level_2d(quoted)), HasSubstr("A number takes no quotes"));
  EXPECT_THAT(fault_of(RunningScene::read(quoted)), HasSubstr("A number takes no quotes"));
  const auto backslash = folder.write("backslash.json", R"({"source": "maps\a.tsx"})");
  EXPECT_THAT(fault_of(import_level_2d(backslash)), HasSubstr("between folders"));
  EXPECT_THAT(fault_of(read_settings_file(backslash)), HasSubstr("between folders"));
}

}  // namespace
}  // namespace wend::hardening
