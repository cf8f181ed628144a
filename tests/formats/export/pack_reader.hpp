#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "formats/export/nav_block_reader.hpp"

// Walks a splashpack as the engine does, and makes packs as SplashEdit does, from the format's description alone. It
// shares no code with the library.
namespace wend::output_test {

inline const std::map<int, std::size_t> header_sizes{{20, 120}, {21, 128}, {22, 144}, {23, 144}, {24, 148},
                                                     {25, 156}, {26, 156}, {27, 156}, {28, 160}, {31, 172}};

inline std::vector<std::byte> as_bytes(const std::string& text) {
  const auto* first = reinterpret_cast<const std::byte*>(text.data());
  return {first, first + text.size()};
}

inline std::string as_string(const std::vector<std::byte>& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// A little-endian number of so many bytes.
inline std::int64_t unsigned_at(const std::string& bytes, std::size_t at, std::size_t size) {
  std::int64_t value = 0;
  while (size-- > 0) value = value * 256 + static_cast<unsigned char>(bytes.at(at + size));
  return value;
}

inline std::int64_t signed_at(const std::string& bytes, std::size_t at, std::size_t size) {
  const std::int64_t span = std::int64_t{1} << (8 * size);
  return (unsigned_at(bytes, at, size) + span / 2) % span - span / 2;
}

inline void set_at(std::string& bytes, std::size_t at, std::size_t size, std::int64_t value) {
  for (std::size_t i = 0; i < size; ++i) bytes.at(at + i) = static_cast<char>(value >> (8 * i));
}

class WalkedPack {
 public:
  using Records = std::vector<std::string>;

  std::string header;
  std::string nav_block;
  /// Each counted section's records. The offsets in those of Lua files and objects are replaced by what they lead to.
  std::map<std::string, Records> sections;
  std::size_t counted_end = 0;

  explicit WalkedPack(std::string file) : file_(std::move(file)) {
    if (!file_.starts_with("SP")) throw std::runtime_error("no signature");
    const auto version = static_cast<int>(unsigned_at(file_, 2, 2));
    header = next(header_sizes.at(version));
    walk("lua", count(4), 8);
    walk("objects", count(6), 92);
    walk("colliders", count(12), 32);
    walk("triggers", count(38), 32);
    walk("bvh", count(32), 32);
    walk("bvh references", count(34), 4);
    walk("interactables", count(14), version >= 27 ? 32 : 28);
    walk("agents", version >= 22 ? count(114) : 0, 28);
    for (const std::string& agent : sections["agents"]) walk("waypoints", unsigned_at(agent, 3, 1), 12);
    if (count(44) > 0) nav_block = next(8 + 84 * count(44) + 20 * count(46));
    if (count(78) > 0) {
      walk("rooms", count(78), 36);
      walk("room portals", count(80), 40);
      walk("room references", count(82), 4);
      walk("room cells", count(86), 28);
      walk("room portal references", count(106), 4);
    }
    walk("atlases", count(8), 12);
    walk("palettes", count(10), 12);
    follow_offsets();
  }

  [[nodiscard]] std::size_t count(std::size_t at) const { return unsigned_at(file_, at, 2); }
  [[nodiscard]] NavBlock floor() const { return NavBlock(as_bytes(nav_block)); }

 private:
  [[nodiscard]] std::string slice(std::size_t at, std::size_t size) const {
    if (at + size > file_.size()) throw std::runtime_error("past the end");
    return file_.substr(at, size);
  }

  std::string next(std::size_t size) {
    counted_end += size;
    return slice(counted_end - size, size);
  }

  void walk(const std::string& name, std::size_t records, std::size_t size) {
    while (records-- > 0) sections[name].push_back(next(size));
  }

  std::string payload(std::string& record, std::size_t size) const {
    const std::size_t at = unsigned_at(record, 0, 4);
    if (at % 4 != 0 || at < counted_end) throw std::runtime_error("a payload is misplaced");
    set_at(record, 0, 4, -1);
    return slice(at, size);
  }

  void follow_offsets() {
    for (std::string& lua : sections["lua"]) sections["scripts"].push_back(payload(lua, unsigned_at(lua, 4, 4)));
    std::size_t name = unsigned_at(file_, 60, 4);
    for (std::string& object : sections["objects"]) {
      if (unsigned_at(object, 0, 4) != 0)
        sections["meshes"].push_back(payload(object, 52 * unsigned_at(object, 52, 2)));
      if (name == 0) continue;
      sections["names"].push_back(slice(name + 1, unsigned_at(file_, name, 1)));
      name += sections["names"].back().size() + 2;
      if (file_.at(name - 1) != 0) throw std::runtime_error("a name has no end");
    }
  }

  std::string file_;
};

struct PackRecipe {
  int version = 21;
  std::string nav_block;
  std::vector<std::size_t> lua_sizes{13, 0, 402};
  std::vector<int> triangles{3, 0, -1, 40, -2, 25};  ///< -1 is streamed, and -2 shares the mesh before it.
  std::vector<std::vector<int>> rooms;               ///< Boxes in the console's units, without the catch-all.
  std::vector<int> eyes{0, -74, 0};
  bool tables = true;
  std::uint32_t seed = 1;
};

struct MadePack {
  std::string bytes;
  std::size_t tables_at = 0;  ///< From here on nothing may move.
};

/// Every section is there, and holds random bytes wherever the layout does not depend on them.
inline MadePack make_pack(const PackRecipe& recipe) {
  std::mt19937 random(recipe.seed);
  std::string file(header_sizes.at(recipe.version), '\0');
  const auto add_noise = [&](std::size_t size) {
    while (size-- > 0) file += static_cast<char>(1 + random() % 255);
  };
  const auto add = [&](std::size_t count_at, std::size_t count, std::size_t size) {
    set_at(file, count_at, 2, std::int64_t(count));
    add_noise(count * size);
    return file.size() - count * size;
  };
  const auto point_here = [&file](std::size_t field) {
    file.resize((file.size() + 3) / 4 * 4);
    set_at(file, field, 4, std::ssize(file));
  };
  file.replace(0, 2, "SP");
  set_at(file, 2, 2, recipe.version);
  for (std::size_t axis = 0; axis < 3; ++axis) set_at(file, 16 + 2 * axis, 2, recipe.eyes[axis]);
  set_at(file, 28, 2, 74);
  const std::size_t lua = add(4, recipe.lua_sizes.size(), 8);
  const std::size_t objects = add(6, recipe.triangles.size(), 92);
  add(12, 2, 32);
  add(38, 3, 32);
  add(32, 5, 32);
  add(34, 7, 4);
  add(14, 3, recipe.version >= 27 ? 32 : 28);
  set_at(file, 114, 2, 9);  // It is padding before version 22.
  if (recipe.version >= 22) {
    const std::size_t agents = add(114, 2, 28);
    set_at(file, agents + 3, 1, 3);
    set_at(file, agents + 28 + 3, 1, 2);
    add_noise(5 * 12);
  }
  if (!recipe.nav_block.empty()) file.replace(44, 4, recipe.nav_block.substr(0, 4));
  file += recipe.nav_block;
  if (!recipe.rooms.empty()) {
    std::vector<std::vector<int>> rooms = recipe.rooms;
    rooms.push_back({-40960, -40960, -40960, 40960, 40960, 40960});
    const std::size_t first = add(78, rooms.size(), 36);
    for (std::size_t i = 0; i < 6 * rooms.size(); ++i)
      set_at(file, first + i / 6 * 36 + i % 6 * 4, 4, rooms[i / 6][i % 6]);
    add(80, 2, 40);
    add(82, 11, 4);
    add(86, 3, 28);
    add(106, 4, 4);
  }
  add(8, 2, 12);
  add(10, 3, 12);

  for (std::size_t i = 0; i < recipe.lua_sizes.size(); ++i) {
    point_here(lua + 8 * i);
    set_at(file, lua + 8 * i + 4, 4, std::int64_t(recipe.lua_sizes[i]));
    add_noise(recipe.lua_sizes[i]);
  }
  for (std::size_t i = 0; i < recipe.triangles.size(); ++i) {
    const std::size_t at = objects + 92 * i;
    if (recipe.triangles[i] == -1) {
      set_at(file, at, 4, 0);
    } else if (recipe.triangles[i] == -2) {
      file.replace(at, 54, file.substr(at - 92, 54));
    } else {
      point_here(at);
      add(at + 52, recipe.triangles[i], 52);
    }
  }
  if (!recipe.tables) return {file, file.size()};
  point_here(60);
  const std::size_t tables_at = file.size();
  for (std::size_t i = 0; i < recipe.triangles.size(); ++i) file += std::string("\5Crate") + '\0';
  point_here(88);
  add_noise(50);
  return {file, tables_at};
}

}  // namespace wend::output_test
