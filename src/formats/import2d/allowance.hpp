#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "formats/import/limits.hpp"
#include "formats/import2d/sketch.hpp"

namespace wend::import2d {

/// Counts what a stage of the import makes. Templates, tilesets, groups and definitions are copied into all that use
/// them, so a file's own size bounds none of it. Sizes are fixed here, so that every platform refuses the same files.
class Allowance {
 public:
  void spend_points(std::uint64_t count) { spend_bytes(16 * count); }
  void spend(const std::string& text) { spend_bytes(32 + text.size()); }
  void spend(const Property& property) {
    spend(property.name);
    spend(property.value);
  }
  void spend(const Traits& traits) {
    spend_bytes(traits.name.size() + traits.type.size());
    spend(traits.properties);
  }
  void spend(const Piece& piece) {
    spend(piece.traits);
    spend_points(piece.shape.points.size() + 6);
  }
  void spend(const Item& item) {
    spend(item.traits);
    spend(item.pieces);
    spend(item.targets);
    spend_bytes(item.image.size());
    spend_points(item.shape.points.size() + item.path.size());
    importing::check_object_count(++items_);
  }
  template <class T>
  void spend(const std::vector<T>& list) {
    for (const T& each : list) spend(each);
  }

  void spend_cells(std::uint64_t count) {
    importing::check_limit(cells_ += std::min(count, max_cells + 1), max_cells, "tiles");
  }

  /// A file that is missing is left for its reader to name.
  void spend_file(const std::filesystem::path& path) {
    std::error_code missing;
    const std::uintmax_t size = std::filesystem::file_size(path, missing);
    importing::check_limit(file_bytes_ += missing ? 0 : size, importing::max_unpacked_bytes, "bytes of maps or levels");
  }

 private:
  void spend_bytes(std::uint64_t count) {
    importing::check_limit(bytes_ += count, max_copied_bytes,
                           "bytes of shapes, names and properties in all their uses");
  }

  std::uint64_t bytes_ = 0;
  std::uint64_t items_ = 0;
  std::uint64_t cells_ = 0;
  std::uint64_t file_bytes_ = 0;
};

}  // namespace wend::import2d
