#pragma once

#include <vector>

#include "formats/import2d/conventions.hpp"
#include "wend/formats/level_2d.hpp"

namespace wend::import2d {

/// For each layer, what each of its items is taken for. `source` names the layer and whatever else decided it.
using Verdicts = std::vector<std::vector<Meaning>>;

/// Warns of a rule that matches nothing.
[[nodiscard]] Verdicts judge(const Sketch& sketch, const std::vector<RoleRule2>& rules,
                             std::vector<std::string>& warnings);

/// The best guess at the ground, in a level that has a layer and where nothing is known to be solid.
[[nodiscard]] const Layer& likeliest_ground(const Sketch& sketch);

[[nodiscard]] inline bool is_ground(Kind kind) {
  return kind == Kind::solid || kind == Kind::one_way || kind == Kind::slope;
}

}  // namespace wend::import2d
