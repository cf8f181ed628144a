#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <string>

#include "navmesh/meshes.hpp"
#include "wend/navmesh/sizes.hpp"

namespace wend {
namespace {

constexpr std::size_t version_offset = 8;
constexpr std::size_t kind_offset = 12;
constexpr std::size_t length_offset = 16;
constexpr std::size_t header_bytes = 24;
constexpr std::size_t region_count_offset = header_bytes + 12 + 56 + 12;

std::string saved(const Navmesh& navmesh) {
  const std::vector<std::byte> bytes = navmesh.save();
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Result<Navmesh> load(const std::string& file) { return Navmesh::load(std::as_bytes(std::span(file))); }

std::string little_endian(std::uint64_t value, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
  return text;
}

/// Puts the length and the checksum right after an edit, with a CRC-32 worked out bit by bit.
std::string resealed(std::string file) {
  file.replace(length_offset, 8, little_endian(file.size(), 8));
  file.resize(file.size() - 4);
  std::uint32_t crc = 0xFFFFFFFF;
  for (const char byte : file) {
    crc ^= static_cast<std::uint8_t>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc & 1) != 0 ? (crc >> 1) ^ 0xEDB88320 : crc >> 1;
  }
  return file + little_endian(~crc, 4);
}

std::string with_section(const std::string& tag, const std::string& content) {
  return resealed(saved(meshes::furnished()).insert(header_bytes, tag + little_endian(content.size(), 8) + content));
}

void expect_same(const Result<Navmesh>& loaded, const Navmesh& original) {
  ASSERT_TRUE(loaded) << loaded.error().message;
  EXPECT_TRUE(std::ranges::equal(loaded->regions(), original.regions()));
  EXPECT_TRUE(std::ranges::equal(loaded->markers(), original.markers()));
  EXPECT_TRUE(std::ranges::equal(loaded->leaps(), original.leaps()));
  EXPECT_EQ(loaded->info(), original.info());
  EXPECT_EQ(loaded->start_region(), original.start_region());
}

void expect_refused(const std::string& file, ErrorCode code, const std::string& cause) {
  const Result<Navmesh> loaded = load(file);
  ASSERT_FALSE(loaded) << cause;
  EXPECT_EQ(loaded.error().code, code) << cause;
  EXPECT_NE(loaded.error().message.find(cause), std::string::npos) << loaded.error().message;
}

std::string fixture_named(const std::string& name) {
  std::ifstream stream(WEND_SOURCE_DIR "/tests/navmesh/data/" + name, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

TEST(WendFile, LosesNothing) {
  expect_same(load(saved(meshes::furnished())), meshes::furnished());
  for (std::uint32_t seed = 0; seed < 10; ++seed) {
    const Navmesh navmesh = Navmesh::create(meshes::random_grid(seed, 6, {1e5, -1e5}, 0.7)).value();
    expect_same(load(saved(navmesh)), navmesh);
  }
}

TEST(WendFile, VersionOneIsReadAndWrittenAsEver) {
  const std::string fixture = fixture_named("version-1.wend");
  expect_same(load(fixture), meshes::furnished());
  EXPECT_EQ(saved(meshes::furnished()), fixture);
}

/// leaps-1.wend holds exactly this.
Navmesh with_two_leaps() {
  const Leap jump{{3, 0, 2}, {5, 0.25, 2}, 0, 1, 1.75, 6, 20, 40, 0, 0.125, 0.5};
  const Leap drop{{5, 0.25, 1.5}, {3.5, 0, 1.5}, 1, 0, 2.5, 0, 9.75, 30, 0.25, 0, 0.375};
  return meshes::furnished().with_leaps({jump, drop}).value();
}

/// sizes-1.wend holds exactly these.
std::vector<SizedNavmesh> two_sizes() {
  return {{"small", with_two_leaps()},
          {"g\xC3\xA9"
           "ant",
           Navmesh::create(meshes::floor_and_step()).value()}};
}

TEST(WendFile, LeapsAreReadAndWrittenAsEver) {
  const std::string fixture = fixture_named("leaps-1.wend");
  expect_same(load(fixture), with_two_leaps());
  EXPECT_EQ(saved(with_two_leaps()), fixture);
}

TEST(WendFile, SizesAreReadAndWrittenAsEver) {
  const std::string fixture = fixture_named("sizes-1.wend");
  const std::span<const std::byte> bytes = std::as_bytes(std::span(fixture));
  const std::vector<SizedNavmesh> sizes = two_sizes();
  EXPECT_TRUE(std::ranges::equal(save_sizes(sizes).value(), bytes));
  const std::vector<SizedNavmesh> loaded = load_sizes(bytes).value();
  ASSERT_EQ(loaded.size(), 2U);
  for (std::size_t index = 0; index < 2; ++index) {
    EXPECT_EQ(loaded[index].size, sizes[index].size);
    expect_same(loaded[index].navmesh, sizes[index].navmesh);
    expect_same(load_size(bytes, sizes[index].size), sizes[index].navmesh);
  }
  expect_refused(fixture, ErrorCode::invalid_argument, "name one of small, g");
  EXPECT_FALSE(load_size(bytes, "huge"));
}

TEST(WendFile, SizesNeedNamesOfTheirOwnUnlessThereIsOne) {
  const Navmesh navmesh = meshes::furnished();
  using Sizes = std::vector<SizedNavmesh>;
  EXPECT_EQ(save_sizes(Sizes{{"", navmesh}}).value(), navmesh.save());
  expect_same(Navmesh::load(save_sizes(Sizes{{"only", navmesh}}).value()), navmesh);
  EXPECT_FALSE(save_sizes(Sizes()));
  for (const char* second : {"", "a", "line\n"}) EXPECT_FALSE(save_sizes(Sizes{{"a", navmesh}, {second, navmesh}}));
}

TEST(WendFile, DamagedSizesGiveAnErrorOrTheSameBytesBack) {
  const std::string file = fixture_named("sizes-1.wend");
  for (std::size_t offset = header_bytes; offset < header_bytes + 80; ++offset) {
    for (const char value : {'\0', '\1', '\x7F', '\xFF'}) {
      const std::string damaged = resealed(std::string(file).replace(offset, 1, 1, value));
      const auto bytes = std::as_bytes(std::span(damaged));
      const auto loaded = load_sizes(bytes);
      ASSERT_TRUE(!loaded || std::ranges::equal(save_sizes(*loaded).value(), bytes)) << offset;
    }
  }
}

TEST(WendFile, EveryCutAndEveryFlippedBitIsNoticed) {
  const std::string file = saved(meshes::furnished());
  expect_refused("", ErrorCode::invalid_data, "empty");
  for (std::size_t size = 1; size < file.size(); ++size) {
    expect_refused(file.substr(0, size), ErrorCode::invalid_data, "cut short");
  }
  for (std::size_t bit = 0; bit < 8 * file.size(); ++bit) {
    std::string flipped = file;
    flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ (1 << (bit % 8)));
    ASSERT_FALSE(load(flipped)) << "bit " << bit;
  }
}

TEST(WendFile, SaysWhatElseAFileIs) {
  const auto edited = [](std::size_t offset, const std::string& bytes) {
    return resealed(saved(meshes::furnished()).replace(offset, bytes.size(), bytes));
  };
  expect_refused("v 0 0 0\n", ErrorCode::invalid_data, "not a .wend file");
  expect_refused(saved(meshes::furnished()).erase(5, 1), ErrorCode::invalid_data, "copied as text");
  expect_refused(saved(meshes::furnished()) + "x", ErrorCode::invalid_data, "too long");
  expect_refused(edited(version_offset, "\2"), ErrorCode::unsupported, "format version 2");
  expect_refused(edited(kind_offset, "\2"), ErrorCode::unsupported, "holds a 2D surface, not a 3D navmesh");
  expect_refused(edited(kind_offset, "\4"), ErrorCode::unsupported, "holds a tile for `wend merge`");
  expect_refused(edited(kind_offset, "\x7F"), ErrorCode::unsupported, "kind 127");
  expect_refused(edited(header_bytes, "info"), ErrorCode::invalid_data, "0 INFO sections");
  expect_refused(edited(region_count_offset, "\xFF\xFF\xFF\xFF"), ErrorCode::invalid_data, "REGN section");
}

TEST(WendFile, SkipsOnlyTheUnknownSectionsThatAreOptional) {
  expect_same(load(with_section("note", "anything")), meshes::furnished());
  expect_refused(with_section("LINK", "anything"), ErrorCode::unsupported, "update Wend");
  expect_refused(with_section("MARK", little_endian(0, 4)), ErrorCode::invalid_data, "2 MARK sections");
}

TEST(WendFile, DamageUnderAGoodChecksumGivesAnErrorOrASoundNavmesh) {
  const std::string file = saved(meshes::furnished());
  std::size_t refused = 0;
  for (std::size_t offset = header_bytes; offset < file.size() - 4; ++offset) {
    for (const char value : {'\0', '\1', '\x7F', '\xFF'}) {
      const std::string damaged = resealed(std::string(file).replace(offset, 1, 1, value));
      const Result<Navmesh> loaded = load(damaged);
      refused += loaded ? 0 : 1;
      if (!loaded) continue;
      ASSERT_EQ(saved(*loaded), damaged) << "offset " << offset;
      ASSERT_FALSE(loaded->draw().triangles.empty());
    }
  }
  EXPECT_GT(refused, file.size());
}

}  // namespace
}  // namespace wend
