#include "level_files.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <system_error>
#include <vector>

#include "formats/import/gltf/container.hpp"
#include "formats/import2d/readers.hpp"
#include "formats/scene/document.hpp"
#include "paths.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/internal/file_kinds.hpp"
#include "wend/formats/level_2d.hpp"

namespace wend::cli {
namespace {

using FilePath = std::filesystem::path;
using importing::Field;

constexpr std::size_t max_level_files = 10'000;

/// A kind of reference from one file to another.
struct SideFileKind {
  std::string_view extensions;  ///< Each has a space after it.
  bool may_refer = false;
};

namespace side_kind {
constexpr SideFileKind buffer{".bin .glbin .glbuf "};
constexpr SideFileKind materials{".mtl "};
constexpr SideFileKind script{".lua "};
constexpr SideFileKind settings{".json .jsonc "};
constexpr SideFileKind ldtk_level{".ldtkl "};
constexpr SideFileKind level{".obj .gltf .glb .fbx .dae .wend .tmx .tmj .world .ldtk .ldtkl .json .xml ", true};
constexpr SideFileKind map{".tmx .tmj .json .xml ", true};
constexpr SideFileKind tileset{".tsx .tsj .json .xml ", true};
constexpr SideFileKind object_template{".tx .tj .json .xml ", true};
}  // namespace side_kind

std::string without_percents(std::string_view uri) {
  std::string name;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    std::uint8_t byte = 0;
    const char* digits = uri.data() + i + 1;
    const bool escaped =
        uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    name += escaped ? static_cast<char>(byte) : uri[i];
    if (escaped) i += 2;
  }
  return name;
}

FilePath plain_path(const FilePath& path) { return std::filesystem::absolute(path).lexically_normal(); }

/// With links followed. Empty if there is no such file.
FilePath real_path(const FilePath& path) {
  std::error_code ignored;
  return std::filesystem::canonical(path, ignored);
}

template <class Visit>
void for_each_item(const Field& list, const Visit& visit) {
  for (std::size_t i = 0; list.is_list() && i < list.size(); ++i) visit(list.at(i));
}

/// Follows the references that the importers follow. Images are not among them.
class SideFileSearch {
 public:
  explicit SideFileSearch(const FilePath& level) : folder_(real_path(std::filesystem::absolute(level).parent_path())) {
    add(level, true);
    while (!unread_.empty()) {
      from_ = std::move(unread_.back());
      unread_.pop_back();
      try {
        read();
      } catch (const importing::Failure&) {  // It refers to no more than was found so far.
      }
    }
  }

  /// From each file's path without `..` to its path as it was spelled, which differ through a link to a folder.
  std::map<FilePath, FilePath> found;

 private:
  void add(const FilePath& path, bool may_refer) {
    std::error_code ignored;
    if (found.size() == max_level_files || !std::filesystem::is_regular_file(path, ignored)) return;
    if (found.emplace(plain_path(path), path).second && may_refer) unread_.push_back(path);
  }

  /// A level from elsewhere must not have just any file of this computer served.
  [[nodiscard]] bool may_serve(const FilePath& path, const SideFileKind& kind) const {
    const FilePath real = real_path(path);
    const FilePath within = real.lexically_relative(folder_);
    if (!within.empty() && *within.begin() != "..") return true;
    const std::string extension = extension_of(to_utf8(real));
    return !extension.empty() && kind.extensions.find(extension + ' ') != std::string_view::npos;
  }

  void add_relative(std::string_view name, const SideFileKind& kind) {
    try {
      const FilePath path = import2d::side_path(name, from_);
      if (may_serve(path, kind)) add(path, kind.may_refer);
    } catch (const importing::Failure&) {  // An address or a rooted path, which the importers refuse too.
    }
  }

  void add_named(const Field& name, const SideFileKind& kind) {
    if (!name.label().empty()) add_relative(name.text(), kind);
  }

  void read() {
    if (is_navmesh_file(from_)) return;
    const auto bytes = read_file(from_);
    if (!bytes) return;
    const std::string extension = extension_of(to_utf8(from_));
    std::string storage;
    if (extension == ".gltf" || importing::as_text(*bytes).starts_with("glTF")) {
      read_gltf(importing::decode_text(importing::split_chunks(*bytes).json, storage));
    } else if (extension == ".obj") {
      read_obj(importing::decode_text(*bytes, storage));
    } else if (extension == ".json" || extension == ".jsonc") {
      read_scene(importing::to_valid_utf8(importing::decode_text(*bytes, storage)));
    }
    if (is_level_2d(from_)) read_2d(import2d::read_side_file(from_).root());
  }

  void read_gltf(std::string_view json) {
    const importing::JsonDocument document(json);
    for_each_item(document.root().find("buffers"), [this](const Field& buffer) {
      const Field uri = buffer.find("uri");
      if (!uri || uri.text().starts_with("data:")) return;
      add_relative(uri.text(), side_kind::buffer);
      add_relative(without_percents(uri.text()), side_kind::buffer);
    });
  }

  void read_obj(std::string_view text) {
    constexpr std::string_view keyword = "mtllib";
    for (std::size_t at = text.find(keyword); at != std::string_view::npos; at = text.find(keyword, at)) {
      at += keyword.size();
      const std::string name(importing::trimmed(text.substr(at, text.find_first_of("\r\n", at) - at)));
      at += name.size();
      if (importing::ascii_lower(name).ends_with(".mtl")) add_relative(name, side_kind::materials);
    }
  }

  void read_scene(const std::string& text) {
    const scenes::Node root = scenes::parse_document(text);
    const auto add_text = [this](const scenes::Node& name, const SideFileKind& kind) {
      if (name.kind == scenes::Node::Kind::text) add_relative(name.text, kind);
    };
    for (const scenes::Node& list : root.children) {
      for (const scenes::Node& entry : list.children) {
        if (list.key == "scripts") add_text(entry, side_kind::script);
        for (const scenes::Node& member : entry.children) {
          if (list.key == "levels" && member.key == "file") add_text(member, side_kind::level);
          if (list.key == "levels" && member.key == "settings") add_text(member, side_kind::settings);
          if ((list.key == "objects" || list.key == "triggers") && member.key == "script")
            add_text(member, side_kind::script);
        }
      }
    }
  }

  void read_2d(const Field& root) {
    read_tiled(root, 0);
    const auto add_levels = [this](const Field& world) {
      for_each_item(world.find("levels"),
                    [this](const Field& level) { add_named(level.find("externalRelPath"), side_kind::ldtk_level); });
    };
    add_levels(root);
    for_each_item(root.find("worlds"), add_levels);
    if (!root.find("maps") && !root.find("patterns")) return;
    for (const import2d::WorldMap& map : import2d::maps_of_world(root, from_, ""))
      add_relative(map.file, side_kind::map);
  }

  void read_tiled(const Field& part, std::size_t depth) {
    if (depth > 2 * import2d::max_depth) return;
    add_named(part.find("template"), side_kind::object_template);
    add_named(part.find("tileset").find("source"), side_kind::tileset);
    for_each_item(part.find("tilesets"),
                  [this](const Field& tileset) { add_named(tileset.find("source"), side_kind::tileset); });
    for (const char* key : {"object", "objectgroup"}) {
      if (part.find(key)) read_tiled(part.find(key), depth + 1);
    }
    for (const char* key : {"layers", "objects", "tilesets", "tiles"})
      for_each_item(part.find(key), [&](const Field& item) { read_tiled(item, depth + 1); });
  }

  FilePath folder_;  ///< The level's own.
  std::vector<FilePath> unread_;
  FilePath from_;  ///< The file that is being read.
};

}  // namespace

LevelFiles LevelFiles::of(const FilePath& level) {
  const SideFileSearch search(level);
  FilePath folder = plain_path(level).parent_path();
  for (const auto& [path, spelled] : search.found) {
    while (folder.has_relative_path() && *path.lexically_relative(folder).begin() == "..")
      folder = folder.parent_path();
  }
  const auto name_of = [&folder](const FilePath& path) {
    const std::u8string name = path.lexically_relative(folder).generic_u8string();
    return importing::to_valid_utf8(std::string(name.begin(), name.end()));
  };
  LevelFiles files{name_of(plain_path(level)), {}};
  for (const auto& [path, spelled] : search.found) files.paths.emplace(name_of(path), spelled);
  return files;
}

}  // namespace wend::cli
