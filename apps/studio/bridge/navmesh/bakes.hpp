#pragma once

#include <optional>
#include <span>
#include <string>

#include "bridge/call.hpp"
#include "wend/bake/staged_bake.hpp"
#include "wend/navmesh/sizes.hpp"

namespace wend::studio {

/// Imports and bakes the level that each call names by its `file` and `settings`. It keeps the last import.
class Bakes {
 public:
  /// Its advice, and its objects and shapes unless the page has those of the import `known`.
  Result<Json> describe_level(Call& call);
  Result<Json> draw_object(Call& call);
  Result<Json> bake_level(Call& call);
  Result<Json> draw_stage(Call& call);
  Result<Json> fit_budget(Call& call);

 private:
  Result<LevelSettings> import_for(const Call& call);

  std::string import_key_;
  ImportedLevel imported_;
  std::vector<Setting> staged_with_;
  std::optional<StagedBake> staged_;
};

/// The bytes of their `.wend` file, and the statistics and shapes of each. After a bake, `baked` has their reports.
[[nodiscard]] Result<Json> describe_sizes(Call& call, std::span<const SizedNavmesh> sizes,
                                          std::span<const Baked> baked = {});

}  // namespace wend::studio
