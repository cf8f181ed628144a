#include "formats/import/import_fixture.hpp"

#include <cstdint>
#include <random>
#include <span>
#include <stdexcept>

#include "wend/formats/files.hpp"

namespace wend::test {

namespace fs = std::filesystem;

ImportTest::ImportTest()
    : folder_(fs::temp_directory_path() / ("wend-import-" + std::to_string(std::random_device{}()))) {
  fs::create_directories(folder_);
}

ImportTest::~ImportTest() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

fs::path ImportTest::write(std::string_view name, std::string_view content) const {
  fs::path path = folder_ / path_from_utf8(name);
  fs::create_directories(path.parent_path());
  fs::remove(path);
  EXPECT_TRUE(write_file(path, std::as_bytes(std::span(content))));
  return path;
}

Result<ImportedLevel> ImportTest::attempt(std::string_view name, std::string_view content,
                                          const ImportSettings& settings) const {
  return import_level(write(name, content), settings);
}

ImportedLevel ImportTest::load(std::string_view name, std::string_view content, const ImportSettings& settings) const {
  auto imported = attempt(name, content, settings);
  if (!imported) throw std::runtime_error(imported.error().message);
  return std::move(*imported);
}

void ImportTest::expect_error(std::string_view name, std::string_view content,
                              std::initializer_list<std::string_view> words, ErrorCode code) const {
  const auto imported = attempt(name, content);
  ASSERT_FALSE(imported) << "expected an error with: " << *words.begin();
  const std::string& message = imported.error().message;
  EXPECT_EQ(imported.error().code, code) << message;
  EXPECT_NE(message.find(name), std::string::npos) << message;
  EXPECT_NE(message.find("; "), std::string::npos) << "no remedy in: " << message;
  for (const std::string_view word : words)
    EXPECT_NE(message.find(word), std::string::npos) << word << " / " << message;
}

std::string fixture(std::string_view name) {
  const auto bytes = read_file(fs::path(WEND_SOURCE_DIR) / "tests/formats/import/fixtures" / name).value();
  return bytes_of(bytes);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  std::size_t at = text.find(from);
  if (at == std::string::npos) throw std::runtime_error("nothing to replace: " + std::string(from));
  for (; at != std::string::npos; at = text.find(from, at + to.size())) text.replace(at, from.size(), to);
  return text;
}

std::vector<Corners> corners_of(const ImportedLevel& imported) {
  std::vector<Corners> corners;
  for (const LevelObject& object : imported.level.objects) {
    for (const Triangle& triangle : object.triangles) corners.push_back(triangle.corners);
  }
  return corners;
}

std::vector<std::string> names_of(const ImportedLevel& imported) {
  std::vector<std::string> names;
  names.reserve(imported.level.objects.size());
  for (const LevelObject& object : imported.level.objects) names.push_back(object.name);
  return names;
}

const LevelObject& object_named(const ImportedLevel& imported, std::string_view name) {
  for (const LevelObject& object : imported.level.objects) {
    if (object.name == name) return object;
  }
  throw std::runtime_error("no object is named " + std::string(name));
}

DVec3 normal_of(const Corners& corners) { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }

testing::AssertionResult is_near(DVec3 actual, DVec3 expected, double tolerance) {
  if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << actual.x << ' ' << actual.y << ' ' << actual.z << " is not " << expected.x
                                     << ' ' << expected.y << ' ' << expected.z;
}

std::string glb(std::string json, std::string binary) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  binary.resize((binary.size() + 3) / 4 * 4);
  const auto word = [](std::size_t value) { return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)}); };
  const std::string chunks = word(json.size()) + "JSON" + json + word(binary.size()) + "BIN" + '\0' + binary;
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

std::string gltf_with(std::string_view members) {
  return R"({"asset": {"version": "2.0"},
    "buffers": [{"byteLength": 36,
                 "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAACAPwAAAAAAAAAA"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    )" + std::string(members) +
         "}";
}

}  // namespace wend::test
