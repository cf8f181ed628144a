#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "formats/export/json_values.hpp"
#include "wend/bake/bake.hpp"
#include "wend/core/debug_shapes.hpp"
#include "wend/formats/level_settings.hpp"

namespace wend::studio {

using exporting::Json;
using exporting::json_of;

/// One request from the page. Asking for an argument that it lacks throws, which the page gets as an error.
class Call {
 public:
  explicit Call(Json arguments);

  [[nodiscard]] const Json& operator[](const char* name) const { return arguments_.at(name); }
  [[nodiscard]] bool has(const char* name) const;
  [[nodiscard]] std::string text(const char* name) const;
  /// `[x, y, z]`, or `[x, y]` at z = 0.
  [[nodiscard]] DVec3 point(const char* name) const;
  /// The argument `settings`.
  [[nodiscard]] std::vector<Setting> settings() const;

  /// Tells the page of a bake's progress.
  [[nodiscard]] static BakeOptions bake_options();

  /// What stands in a reply for these bytes. The page gets an `ArrayBuffer` in its place.
  template <class T>
  [[nodiscard]] Json attach(std::vector<T> values) {
    const auto kept = std::make_shared<const std::vector<T>>(std::move(values));
    attached_.push_back(kept);
    return blob(kept->data(), kept->size() * sizeof(T));
  }
  /// As the page's `Shapes`.
  [[nodiscard]] Json pack(const DebugShapes& shapes);

 private:
  [[nodiscard]] static Json blob(const void* data, std::size_t size);

  Json arguments_;
  std::vector<std::shared_ptr<const void>> attached_;
};

/// Of its triangles and lines.
[[nodiscard]] Box bounds_of(const DebugShapes& shapes);

/// Null if it is empty.
[[nodiscard]] Json json_of(const Box& box);
[[nodiscard]] Json json_of(const std::vector<Setting>& settings);

}  // namespace wend::studio
