// Each limit of docs/limits.md that a file can pass, through the real command with little memory.

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <algorithm>

#include "cli/command_test.hpp"

namespace wend::output_test {
namespace {

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define WEND_SANITIZED
#endif
#endif
#if defined(WEND_SANITIZED) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool is_sanitized = true;  // A sanitizer reserves terabytes of addresses.
#else
constexpr bool is_sanitized = false;
#endif

/// `count` copies, with each `@` replaced by the copy's number.
std::string numbered(const std::string& text, int count, std::string_view between = "") {
  std::string all;
  for (int number = 0; number < count; ++number) {
    if (number > 0) all += between;
    std::size_t from = 0;
    for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@', from)) {
      all.append(text, from, at - from).append(std::to_string(number));
      from = at + 1;
    }
    all.append(text, from);
  }
  return all;
}

/// `2^power` copies.
std::string doubled(std::string text, int power) {
  for (; power > 0; --power) text += text;
  return text;
}

class Limits : public CommandTest {
 protected:
  void SetUp() override {
    constexpr rlim_t cap = rlim_t{512} << 20;
    ASSERT_EQ(getrlimit(RLIMIT_AS, &before_), 0);
    const rlimit capped{std::min(cap, before_.rlim_cur), before_.rlim_max};
    ASSERT_TRUE(is_sanitized || setrlimit(RLIMIT_AS, &capped) == 0);  // The command inherits it.
  }
  void TearDown() override { setrlimit(RLIMIT_AS, &before_); }

  void bake_fails(const std::string& name, const std::string& text, const std::string& cause) const {
    folder.write(name, text);
    expect_refused("bake --threads 1 " + name, cause);
  }

  void scene_fails(const std::string& members, const std::string& cause) const {
    folder.write("scene.json", R"({"version": 1, )" + members + "}");
    expect_refused("run --threads 1 scene.json", cause);
  }

  /// It takes no room on the disk.
  void pad(const std::string& name, std::uintmax_t bytes) const {
    std::filesystem::resize_file(folder.write(name, ""), bytes);
  }

  static std::string map_of(const std::string& body) {
    return R"(<map tilewidth="16" tileheight="16">)" + body + "</map>";
  }
  static std::string objects_of(const std::string& body) {
    return R"(<objectgroup name="Ground">)" + body + "</objectgroup>";
  }
  static std::string tiles_of(const std::string& layer, int width, int height, const std::string& ids) {
    return fmt::format(R"(<layer name="{}" width="{}" height="{}"><data encoding="csv">{}</data></layer>)", layer,
                       width, height, ids);
  }

  /// A mesh of `vertices` zeros, whose data takes no room in the file. Accessor 1 has `copies` of them.
  static std::string gltf_of(const std::string& nodes, int vertices = 3, int copies = 1,
                             const std::string& extras = "") {
    return fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "nodes": [{0}], "buffers": [{{"uri": "data:;base64,AAAA"}}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}], "extras": {{{3}}}}}],
            "bufferViews": [{{"buffer": 0, "byteLength": 0}}],
            "accessors": [{{"count": {1}, {4}}}, {{"count": {2}, {4}}}]}})",
        nodes, vertices, copies, extras,
        R"("componentType": 5126, "type": "VEC3", "sparse": {"count": 0, "values": {"bufferView": 0},
           "indices": {"bufferView": 0, "componentType": 5121}})");
  }

  const std::string instanced =
      R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}})";
  const std::string square = "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\nf 1 2 3 4\n";
  const std::string long_word = std::string(1000, 'x');
  /// About 200 KB.
  const std::string properties = "<properties>" +
                                 numbered(fmt::format(R"(<property name="@{0}" value="{0}"/>)", long_word), 100) +
                                 "</properties>";
  const std::string copied = "268435456 bytes of shapes, names and properties";

 private:
  rlimit before_{};
};

TEST_F(Limits, TheCapLeavesRoomForARealLevel) {
  output_of("bake --threads 1 '" WEND_SOURCE_DIR "/samples/storeroom.obj' -o a.wend");
  output_of("bake '" WEND_SOURCE_DIR "/samples/foundry.tmx' -o b.wend");
}

TEST_F(Limits, FilesAreMeasuredBeforeTheyAreRead) {
  for (const std::string name : {"a.obj", "a.tmx", "a.wend", "a.splashpack"}) pad(name, std::uintmax_t{1} << 31);
  for (const char* arguments : {"bake a.obj", "bake a.tmx", "info a.wend", "info a.splashpack"}) {
    expect_refused(arguments, "limit of 2 GiB");
  }
  pad("big.json", (16 << 20) + 1);
  expect_refused("run big.json", "at most 16 MiB");
  folder.write("b.obj", square);
  expect_refused("bake b.obj --settings big.json", "at most 1 MiB");
  scene_fails(R"("scripts": ["big.json"])", "at most 1 MiB");
}

TEST_F(Limits, AFileCountsEachTimeThatItIsNamed) {
  pad("part", 1 << 20);
  bake_fails("a.world", R"({"maps": [)" + numbered(R"({"fileName": "part"})", 2048, ",") + "]}",
             "2147483647 bytes of maps or levels");
  bake_fails("a.ldtk", R"({"defs": {}, "levels": [)" + numbered(R"({"externalRelPath": "part"})", 2048, ",") + "]}",
             "2147483647 bytes of maps or levels");
  scene_fails(R"("triggers": [)" + numbered(R"({"size": [1, 1, 1], "script": "part"})", 1000, ",") + "]",
              "triggers[64].script: it takes the scripts past the limit of 64 MiB");
}

TEST_F(Limits, APipeIsNoSideFile) {
  ASSERT_EQ(mkfifo(folder.path("pipe").c_str(), 0600), 0);
  std::string gltf = gltf_of(R"({"mesh": 0})");
  gltf.replace(gltf.find("data:"), std::string("data:;base64,AAAA").size(), "pipe");
  bake_fails("a.gltf", gltf, "pipe");
  bake_fails("a.tmx", map_of(R"(<tileset source="pipe"/>)"), "pipe");
  bake_fails("a.world", R"({"maps": [{"fileName": "pipe"}]})", "pipe");
  bake_fails("a.ldtk", R"({"defs": {}, "levels": [{"externalRelPath": "pipe"}]})", "pipe");
  scene_fails(R"("levels": [{"file": "pipe"}])", "pipe");
  scene_fails(R"("scripts": ["pipe"])", "pipe");
}

TEST_F(Limits, WhatRefersToItselfIsAnError) {
  folder.write("a.tsx", R"(<tileset source="b.tsx"/>)");
  folder.write("b.tsx", R"(<tileset source="./a.tsx"/>)");
  bake_fails("a.tmx", map_of(R"(<tileset source="a.tsx"/>)"), "refers to itself");
  folder.write("c.tsx",
               R"(<tileset><tile id="0"><objectgroup><object template="a.tx"/></objectgroup></tile></tileset>)");
  folder.write("a.tx", R"(<template><tileset source="c.tsx"/><object gid="1"/></template>)");
  bake_fails("a.tmx", map_of(objects_of(R"(<object template="a.tx"/>)")), "refers to itself");
  bake_fails("a.world", R"({"maps": [{"fileName": "a.world"}]})", "not a Tiled map");
  bake_fails("a.ldtk", R"({"defs": {}, "levels": [{"externalRelPath": "a.ldtk"}]})", "layerInstances is missing");
  bake_fails("a.gltf", gltf_of(R"({"mesh": 0, "children": [0]})"), "must form a tree");
  scene_fails(R"("levels": [{"file": "scene.json"}])", "it is a scene, not a level");
}

TEST_F(Limits, Nesting) {
  bake_fails("a.gltf", std::string(20'000'000, '['), "100000 lists and objects within each other");
  bake_fails("a.tmx", map_of(numbered("<group>", 50'000) + numbered("</group>", 50'000)), "more than 64 deep");
  bake_fails("a.tmj",
             R"({"tilewidth": 8, "tileheight": 8, )" + numbered(R"("layers": [{"type": "group", )", 5000) +
                 R"("name": "")" + numbered("}]", 5000) + "}",
             "64 groups in groups");
  scene_fails(R"("title": )" + std::string(100'000, '['), "nest deeper");
}

TEST_F(Limits, ValuesAreCountedBeforeTheyAreParsed) {
  if (is_sanitized) GTEST_SKIP() << "It reads 200 MB, and is about memory.";
  bake_fails("a.ldtk", R"({"defs": [)" + doubled("[],", 25) + "0]}", "50000000 JSON values");
  bake_fails("a.tmx", "<map " + doubled("=", 26), "50000000 XML elements and attributes");
  bake_fails("a.tmx", map_of(objects_of(doubled("<object/>", 20))), "1000000 objects");
  bake_fails("a.tmx", map_of(objects_of(R"(<object><polygon points=")" + doubled(", ", 24) + R"(,"/></object>)")),
             copied);
}

TEST_F(Limits, BracketsInTextAndCommentsDoNotNest) {
  const std::string brackets(100'001, '[');
  folder.write("a.tmj", fmt::format(R"({{"tilewidth": 8, "tileheight": 8, "note": "\"{0}", /* {0} */ // {0}
      "layers": [{{"type": "tilelayer", "name": "Ground", "width": 1, "height": 1, "data": [1]}}]}})",
                                    brackets));
  output_of("bake a.tmj");
}

TEST_F(Limits, TrianglesAndInstancesAreCountedBeforeTheyAreMade) {
  bake_fails("a.gltf", gltf_of(R"({"mesh": 0})", 60'000'003), "20000000 triangles");
  bake_fails("a.gltf", gltf_of(instanced, 3000, 20'001), "20000000 triangles");
  bake_fails("a.gltf", gltf_of(instanced, 3, 1'000'001), "1000000 objects");
  bake_fails("a.gltf",
             gltf_of(numbered(R"({"mesh": 0})", 25'000, ","), 3, 1,
                     [this] {
                       std::vector<std::string> spellings(100);
                       for (std::size_t i = 0; i < spellings.size(); ++i) {
                         spellings[i] = fmt::format(R"("tag{}": "{}")", std::string(i, '_'), long_word);
                       }
                       return fmt::to_string(fmt::join(spellings, ","));
                     }()),
             "2147483647 bytes of unpacked data");
  bake_fails("a.obj", square + "f" + numbered(" 1", 10'001) + "\n", "limit of 10000");
}

TEST_F(Limits, CompressedDataUnpacksOnlyToASizeThatIsAllowed) {
  std::string gltf = gltf_of(R"({"mesh": 0})");
  gltf.insert(gltf.find(R"("byteLength")"), R"("extensions": {"EXT_meshopt_compression": {"buffer": 0,
      "byteLength": 3, "mode": "ATTRIBUTES", "byteStride": 256, "count": 8388608}}, )");
  bake_fails("a.gltf", gltf, "2147483647 bytes of unpacked data");
  gltf.replace(gltf.find("8388608"), 7, "8000000");
  bake_fails("a.gltf", gltf, "does not fit the packed data");

  // 10,000 zero bytes.
  const std::string layer = R"(<layer width="{0}" height="{0}"><data encoding="base64" compression="zlib">
      eJztwQENAAAAwqD3T20ON6AAAAAAAAAAAADg3wAnEAAB</data></layer>)";
  bake_fails("a.tmx", map_of(fmt::format(fmt::runtime(layer), 2)), "not of the layer's size");
  bake_fails("a.tmx", map_of(numbered(fmt::format(fmt::runtime(layer), 4096), 3)), "33554432 tiles");
  bake_fails("a.ldtk",
             R"({"layerInstances": [{"__type": "IntGrid", "__gridSize": 8, "__cWid": 9999, "__cHei": 9999}]})",
             "33554432 tiles");
}

TEST_F(Limits, EachUseOfAMapsPartsCounts) {
  bake_fails("a.tmx", map_of("<tileset>" + properties + numbered(R"(<tile id="@"/>)", 5000) + "</tileset>"), copied);
  bake_fails("a.tmx", map_of("<group>" + properties + numbered("<objectgroup/>", 5000) + "</group>"), copied);
  bake_fails("a.tmx",
             map_of("<tileset>" + properties + "</tileset>" + tiles_of("Ground", 5000, 1, numbered("1@", 5000, ","))),
             copied);
  bake_fails(
      "a.ldtk",
      R"({"defs": {"entities": [{"identifier": "E", "tags": [)" + numbered('"' + long_word + '"', 200, ",") +
          R"(]}]}, "levels": [{"layerInstances": [{"__type": "Entities", "__gridSize": 8, "entityInstances": [)" +
          numbered(R"({"__identifier": "E"})", 5000, ",") + "]}]}]}",
      copied);
}

TEST_F(Limits, EachUseOfATemplateATagOrARouteCounts) {
  if (is_sanitized) GTEST_SKIP() << "It copies a gigabyte in small pieces, and is about memory.";
  folder.write("a.tx", "<template><object>" + properties + "</object></template>");
  bake_fails("a.tmx", map_of(objects_of(numbered(R"(<object template="a.tx"/>)", 5000))), copied);
  const std::string tags =
      R"(<properties><property name="tags" value=")" + numbered("a", 500, ",") + R"("/></properties>)";
  bake_fails("a.tmx", map_of(objects_of(tags + numbered("<object/>", 50'000))), copied);
  const std::string lift = R"(<object class="Lift" width="8" height="8">
      <properties><property name="route" type="object" value="1"/></properties></object>)";
  bake_fails("a.tmx",
             map_of(objects_of(R"(<object id="1"><polyline points=")" + numbered("@,0 ", 10'000) + R"("/></object>)" +
                               numbered(lift, 5000))),
             copied);
  bake_fails("a.tmx",
             map_of("<tileset>" + properties + "</tileset>" +
                    tiles_of("Moving Platforms", 10'000, 1, numbered("1,0", 5000, ","))),
             copied);
}

TEST_F(Limits, TilesAndTheirShapes) {
  std::string zigzag;
  for (int corner = 0; corner < 1000; ++corner) zigzag += fmt::format("{},{} ", 1 + corner / 100.0, 1 + corner % 2);
  bake_fails("a.tmx",
             map_of(R"(<tileset><tile id="0"><objectgroup><object><polyline points=")" + zigzag +
                    R"("/></object></objectgroup></tile></tileset>)" +
                    tiles_of("Ground", 500, 100, numbered("1", 50'000, ","))),
             "limit of 20000000");
  bake_fails("a.json", R"({"solids": [{"box": [[0, 0], [1, 1]]}], "platforms": [)" + numbered("{}", 20'001, ",") + "]}",
             "20000");
  if (is_sanitized) return;
  bake_fails("a.json", R"({"tiles": [)" + numbered('"' + std::string(4096, '#') + '"', 8193, ",") + "]}",
             "33554432 tiles");
  const std::string rungs = doubled("H.", 10);
  bake_fails("a.json", R"({"tiles": [)" + numbered(fmt::format(R"("{0}", ".{0}")", rungs), 489, ",") + "]}",
             "1000000 ladders and tagged areas");
}

TEST_F(Limits, GridsAndCoordinates) {
  bake_fails("a.obj", "v 0 0 0\nv 0 0 3300\nv 3300 0 0\nf 1 2 3\n", "65536 cells a side");
  bake_fails("a.obj", "v 2e6 0 0\nv 2e6 0 2\nv 2000002 0 0\nf 1 2 3\n", "1000000 m from the origin");
  bake_fails("a.obj", "v 0 0 0\nv 0 0 3000\nv 3000 0 0\n" + numbered("f 1 2 3\n", 200), "1000000000 rows");
  bake_fails("a.json", R"({"tile_size": 0.01, "solids": [{"box": [[0, 0], [1e6, 1]]}]})", "may have 50000000");
  bake_fails("a.tmx", map_of(objects_of(R"(<object x="2e7" width="9" height="9"/>)")), "within 1e7");
}

TEST_F(Limits, AScenesListsAndAgents) {
  folder.write("a.obj", square);
  scene_fails(R"("levels": [)" + numbered(R"({"file": "a.obj"})", 257, ",") + "]", "256");
  scene_fails(R"("flyers": [{"count": 100001}])", "100000");
  scene_fails(R"("levels": [{"file": "a.obj"}], "agents": [)" +
                  numbered(R"({"count": 60000, "area": [2, 0, 2]})", 2, ",") + "]",
              "100000 members");
  scene_fails(R"("levels": [{"file": "a.obj"}], "agents": [{"count": 100000, "area": [2, 0, 2], "input": [)" +
                  numbered(R"({"at": @})", 41, ",") + "]}]",
              "4000000 in all");
  folder.write("b.obj", square + numbered("o p@\nf 1 1 1\n", 4000));
  scene_fails(R"("levels": [)" + numbered(R"({"file": "b.obj", "settings": {"ignore": "p*"}})", 256, ",") + "]",
              "levels[249].file: it takes the levels past the limit");
}

}  // namespace
}  // namespace wend::output_test
