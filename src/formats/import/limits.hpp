#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "formats/import/failure.hpp"

namespace wend::importing {

inline constexpr std::uint64_t max_triangles = 20'000'000;  ///< With every instance counted.
inline constexpr std::uint64_t max_objects = 1'000'000;     ///< Nodes and instances.
inline constexpr std::size_t max_face_corners = 10'000;
inline constexpr std::size_t max_dae_depth = 256;        ///< Assimp recurses through the nodes.
inline constexpr std::uint64_t max_values = 50'000'000;  ///< Of JSON; or elements and attributes of XML.
inline constexpr std::size_t max_json_depth = 100'000;
inline constexpr std::size_t max_name_bytes = 1024;
inline constexpr std::uint64_t max_unpacked_bytes = (std::uint64_t{1} << 31) - 1;

inline void check_limit(std::uint64_t count, std::uint64_t limit, std::string_view what) {
  if (count <= limit) return;
  reject(ErrorCode::limit_exceeded, "it is past the limit of " + std::to_string(limit) + " " + std::string(what) +
                                        "; export only the collision geometry, or a part of the level");
}

inline void check_triangle_count(std::uint64_t count) { check_limit(count, max_triangles, "triangles"); }
inline void check_object_count(std::uint64_t count) { check_limit(count, max_objects, "objects"); }

/// Counts before anything is parsed, since a tree takes many times the bytes of its text. Any text will do.
void check_json_limits(std::string_view text);

}  // namespace wend::importing
