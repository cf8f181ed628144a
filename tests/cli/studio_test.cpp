#include <fmt/format.h>
#include <httplib.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "cli/command_test.hpp"

namespace wend::output_test {
namespace {

/// `wend studio` on a free port, for as long as this lasts.
class Served {
 public:
  Served(const ScratchFolder& folder, const std::string& arguments)
      : output_(popen(("cd '" + folder.path().string() + "' && echo $$ && exec '" WEND_COMMAND "' studio " + arguments +
                       " --page page --port 0 --no-open 2>/dev/null")
                          .c_str(),
                      "r")),
        process_(std::stoi(line())),
        address(line()),
        port(std::stoi(address.substr(address.rfind(':') + 1))) {}
  Served(const Served&) = delete;
  Served& operator=(const Served&) = delete;
  ~Served() {
    kill(process_, SIGTERM);
    pclose(output_);
  }

  [[nodiscard]] httplib::Client client() const {
    httplib::Client client("127.0.0.1", port);
    client.set_url_encode(false);
    return client;
  }
  [[nodiscard]] httplib::Response get(const std::string& path, const httplib::Headers& headers = {}) const {
    const httplib::Result result = client().Get(path, headers);
    return result ? *result : httplib::Response();
  }
  [[nodiscard]] std::vector<std::string> files() const {
    return nlohmann::json::parse(get("/level.json").body).at("files").get<std::vector<std::string>>();
  }

 private:
  std::string line() {
    std::array<char, 256> text{};
    return std::fgets(text.data(), text.size(), output_) != nullptr ? text.data() : "";
  }

  FILE* output_;
  int process_;

 public:
  std::string address;
  int port;
};

class Studio : public CommandTest {
 protected:
  using Names = std::vector<std::string>;

  Studio() {
    for (const char* name : {"page/assets", "game/maps", "game/tiles"})
      std::filesystem::create_directories(folder.path(name));
    folder.write("page/index.html", "<h1>Studio</h1>");
    folder.write("page/assets/wend.wasm", std::string("\0asm", 4));
    folder.write("game/maps/secret.txt", "private");
    folder.write("secret.txt", "private");
    folder.write("game/maps/a b#é.gltf", R"({"buffers": [{"uri": "my%20data.bin"}, {"uri": "/etc/hostname"},
                                             {"uri": "absent.bin"}], "images": [{"uri": "secret.txt"}]})");
    folder.write("game/maps/my data.bin", "numbers");
  }
};

TEST_F(Studio, ServesThePageAndTheLevelWithItsBuffers) {
  const Served served(folder, "'game/maps/a b#é.gltf'");
  EXPECT_EQ(served.address, "http://127.0.0.1:" + std::to_string(served.port) + "/?level=level.json\n");
  EXPECT_EQ(served.get("/?level=level.json").body, "<h1>Studio</h1>");
  EXPECT_EQ(served.get("/assets/wend.wasm").body, std::string("\0asm", 4));
  EXPECT_EQ(served.get("/assets/wend.wasm").get_header_value("Content-Type"), "application/wasm");
  EXPECT_EQ(nlohmann::json::parse(served.get("/level.json").body)["main"], "a b#é.gltf");
  EXPECT_EQ(served.files(), (Names{"a b#é.gltf", "my data.bin"}));
  EXPECT_EQ(served.get("/level/a%20b%23%C3%A9.gltf").body, folder.read("game/maps/a b#é.gltf"));
  EXPECT_EQ(served.get("/level/my%20data.bin").body, "numbers");
  EXPECT_EQ(served.get("/level/my%20data.bin").get_header_value("Content-Type"), "application/octet-stream");
  folder.write("game/maps/absent.bin", "");
  EXPECT_EQ(served.files().size(), 3U);
  EXPECT_EQ(served.get("/level/absent.bin").status, 200);
}

TEST_F(Studio, ServesNothingElseAndOnlyUnderItsOwnName) {
  std::filesystem::create_symlink(folder.path("secret.txt"), folder.path("page/link.txt"));
  const Served served(folder, "'game/maps/a b#é.gltf'");
  for (const char* path : {"/level/secret.txt", "/level/../../secret.txt", "/../secret.txt", "/%2e%2e/secret.txt",
                           "/assets/..%2f..%2fsecret.txt", "/link.txt", "/assets", "/level/", "/index.html%00"}) {
    EXPECT_EQ(served.get(path).status, 404) << path;
  }
  const std::string port = ":" + std::to_string(served.port);
  EXPECT_EQ(served.get("/level.json", {{"Host", "LocalHost" + port}}).status, 200);
  for (const std::string& host : Names{"other.test" + port, "localhost.other.test" + port, "127.0.0.1", "127.0.0.1:1"})
    EXPECT_EQ(served.get("/level.json", {{"Host", host}}).status, 403) << host;
  EXPECT_EQ(served.get("/level.json", {{"Origin", "http://other.test"}}).status, 403);
  EXPECT_EQ(served.get("/", {{"Range", "bytes=5-999999"}}).status, 416);
  EXPECT_EQ(served.client().Delete("/index.html")->status, 405);
  expect_refused("studio --page page --no-open --port " + port.substr(1), "it is in use");
#ifdef __linux__
  std::ifstream sockets("/proc/net/tcp");
  const std::string table{std::istreambuf_iterator<char>(sockets), {}};
  EXPECT_PRED2(mentions, table, fmt::format(" 0100007F:{:04X} 00000000:0000 0A", served.port));
#endif
}

TEST_F(Studio, FollowsAScenesFilesThroughTilesetsAndTemplates) {
  folder.write("game/s.json", R"({"levels": [{"file": "maps\\a.tmx", "settings": "a.json"}, {"file": "w.world"},
    {"file": "p.ldtk"}, {"file": "s.json"}], // A comment.
    "scripts": ["a.lua"], "triggers": [{"script": "b.lua"}], "title": "maps/secret.txt"})");
  folder.write("game/maps/a.tmx", R"(<map><tileset source="../tiles/a.tsx"/><group><objectgroup>
    <object template="../tiles/a.tx"/></objectgroup></group></map>)");
  folder.write("game/tiles/a.tsx", R"(<tileset><image source="../maps/secret.txt"/></tileset>)");
  folder.write("game/tiles/a.tx", R"(<template><tileset source="b.tsx"/><object/></template>)");
  folder.write("game/w.world", R"({"maps": [{"fileName": "maps/b.tmj"}]})");
  folder.write("game/p.ldtk", R"({"worlds": [{"levels": [{"externalRelPath": "maps/a.ldtkl"}]}]})");
  for (const char* name : {"a.json", "a.lua", "b.lua", "tiles/b.tsx", "maps/b.tmj", "maps/a.ldtkl"})
    folder.write(std::string("game/") + name, "corrupt");
  EXPECT_EQ(Served(folder, "game/s.json").files(),
            (Names{"a.json", "a.lua", "b.lua", "maps/a.ldtkl", "maps/a.tmx", "maps/b.tmj", "p.ldtk", "s.json",
                   "tiles/a.tsx", "tiles/a.tx", "tiles/b.tsx", "w.world"}));
  EXPECT_EQ(Served(folder, "game/maps/a.tmx").files(),
            (Names{"maps/a.tmx", "tiles/a.tsx", "tiles/a.tx", "tiles/b.tsx"}));
}

TEST_F(Studio, OutsideTheLevelsFolderServesOnlyTheExpectedKindOfFile) {
  folder.write("game/maps/s.json",
               R"({"levels": [{"file": "b.gltf", "settings": "../a.lua"}, {"file": "../../secret.txt"}],
    "scripts": ["../../secret.txt", "../plain", "link.lua", "own.txt", "../b.LUA"]})");
  folder.write("game/maps/b.gltf", R"({"buffers": [{"uri": "../../secret.txt"}, {"uri": "..%2F..%2Fsecret.txt"},
    {"uri": "../b.bin"}]})");
  for (const char* name : {"a.lua", "b.LUA", "b.bin", "plain", "maps/own.txt"})
    folder.write(std::string("game/") + name, "text");
  std::filesystem::create_symlink(folder.path("secret.txt"), folder.path("game/maps/link.lua"));
  const Served served(folder, "game/maps/s.json");
  EXPECT_EQ(served.files(), (Names{"b.LUA", "b.bin", "maps/b.gltf", "maps/own.txt", "maps/s.json"}));
  EXPECT_EQ(served.get("/level/secret.txt").status, 404);
}

TEST_F(Studio, WorksWithNoFileAndNamesWhatIsWrong) {
  EXPECT_EQ(Served(folder, "").get("/level.json").status, 404);
  expect_refused("studio absent.glb --page page --no-open", "absent.glb: there is no such file");
  expect_refused("studio --page game --no-open", "`./dev studio`");
  expect_refused("studio --page page --no-open --port 70000", "give 1 to 65535");
}

TEST_F(Studio, PreviewsAndRecordingsMayBePages) {
  const std::string samples = "'" WEND_SOURCE_DIR "/samples'/";
  for (const std::string& command : Names{
           "bake " + samples + "gatehouse.obj --preview", "bake " + samples + "cave.tmx --preview",
           "path gatehouse.wend --from=2,0,5 --to=1,0,5 --preview", "run " + samples + "lift.json --seconds 1 --record",
           "run " + samples + "chase.json --seconds 1 --record"}) {
    output_of(command + " a.html");
    output_of(command + " b.HTM --threads 1");
    EXPECT_TRUE(folder.read("a.html").starts_with("<!doctype html>")) << command;
    EXPECT_TRUE(folder.read("a.html") == folder.read("b.HTM")) << command;
  }
}

}  // namespace
}  // namespace wend::output_test
