#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <locale>
#include <map>

#include "hardening/files.hpp"
#include "wend/formats/export.hpp"
#include "wend/formats/internal/psx_files.hpp"
#include "wend/formats/internal/scene.hpp"
#include "wend/formats/level_2d.hpp"
#include "wend/formats/picture.hpp"
#include "wend/formats/playstation.hpp"
#include "wend/script/scripts.hpp"

namespace wend::hardening {
namespace {

using Texts = std::map<std::string, std::string>;

std::string lua_log() {
  World world;
  Scripts scripts(world);
  EXPECT_TRUE(scripts.add("a.lua", R"(print(table.concat({1.5, 2.0 .. "", tostring(0.25), ("%.2f"):format(1234.5),
    tonumber("3.5") * 2, tostring(tonumber("3,5")), ("i"):upper(), ("I"):lower(), tostring("a" < "B")}, " ")))"));
  scripts.start();
  return scripts.take_messages().at(0).text;
}

void add_3d_results(Texts& texts) {
  for (const char* name : {"yard.obj", "yard.glb", "yard.dae", "yard.fbx"}) {
    const auto imported = import_level(std::string(WEND_SOURCE_DIR "/tests/formats/import/fixtures/") + name);
    if (!imported && imported.error().code == ErrorCode::unsupported) continue;  // A build without Assimp.
    texts[name] = text_of(bake(imported.value().level, {.cell_size = 0.25}).value().navmesh.save());
  }
  const PsxScene scene = PsxScene::read(first_version("pack.json")).value();
  texts["pack"] = inspect_psx_file(export_splashpack(scene).value().bytes).value().json;
  texts["header"] = text_of(export_c_header(scene, "iris").value().bytes);
  for (const ExportFormat format : {ExportFormat::json, ExportFormat::obj, ExportFormat::glb}) {
    texts["exports"] += text_of(export_navmesh(scene.navmesh, format).value());
  }
  for (const PictureFormat format : {PictureFormat::svg, PictureFormat::html}) {
    texts["pictures"] += text_of(draw_picture({}, scene.navmesh.draw(), {.format = format}).value());
  }
}

/// What each reader and each writer of text makes of a file with fractions in it.
Texts all_results() {
  Texts texts{{"lua", lua_log()}, {"schema", scene_schema()}};
  add_3d_results(texts);
  const ScratchFolder folder;
  const auto map = folder.write("a.tmx", R"(<map orientation="orthogonal" tilewidth="8" tileheight="8">
    <objectgroup name="SOLID"><object x="0.5" y="1000.25" width="20.5" height="4.75"/></objectgroup></map>)");
  for (const std::filesystem::path& level : {map, first_version("level-2d.json")}) {
    texts["2D"] += text_of(BakedLevel2::read(level).value().save());
  }
  const std::vector<Setting> settings = read_settings_file(first_version("settings-3d.json")).value();
  for (const Setting& setting : settings) texts["settings"] += setting.value;
  return texts;
}

// Turkish has a comma for decimals, a point for thousands, and another capital for i.
TEST(Locale, OfTheGameChangesNothing) {
  const ScratchFolder locales;
  const std::string compile = "localedef -i tr_TR -f ISO-8859-9 '" + locales.path("wend-tr").string() + "'";
  if (std::system(compile.c_str()) != 0) GTEST_SKIP() << "it needs localedef and the package locales";
  const Texts plain = all_results();
  EXPECT_EQ(plain.at("lua"), "1.5 2.0 0.25 1234.50 7.0 nil I i false");

  setenv("LOCPATH", locales.path().c_str(), 1);
  const std::locale earlier = std::locale::global(std::locale("wend-tr"));  // It calls `setlocale` too.
  Texts turkish;
  EXPECT_NO_THROW(turkish = all_results());
  EXPECT_EQ(std::to_string(0.5), "0,500000") << "the game keeps its locale";
  std::locale::global(earlier);
  unsetenv("LOCPATH");
  for (const auto& [name, text] : plain) EXPECT_TRUE(turkish[name] == text) << name;
}

}  // namespace
}  // namespace wend::hardening
