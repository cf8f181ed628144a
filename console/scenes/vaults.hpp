#pragma once

#include "wend/formats/console_level.hpp"

namespace wend::console {

/// The level of the scripted scenes and the instruction counts: a baked maze of rooms with about 256 regions. It has
/// steps, a ramp to a gallery, platforms, water, a door, links of each kind, boxes, and a cell that no way leads to.
struct Vaults {
  Navmesh navmesh;
  ConsoleContents contents;
};

[[nodiscard]] Result<Vaults> make_vaults();

}  // namespace wend::console
