#pragma once

#include <memory>
#include <string_view>

#include "wend/bake/bake.hpp"

namespace wend {

/// Keeps a level baked while its objects change, by baking again only the tiles that they touch. Its navmesh covers the
/// floor that `bake` does, within the same bound, and does not depend on the order of the changes. Regions end at the
/// tiles' borders and may have over 8 portals, so it is for a running game and not for export.
///
/// Any thread may call `put` and `remove`, also while another is in `rebake`. They only note the change.
class LiveBake {
 public:
  /// Copies the level, and bakes nothing yet. `options` serve every `rebake`, so their runner must outlive this.
  [[nodiscard]] static Result<LiveBake> start(const Level& level, const BakeSettings& settings = {},
                                              const BakeOptions& options = {});
  LiveBake(LiveBake&& other) noexcept;
  LiveBake& operator=(LiveBake&& other) noexcept;
  ~LiveBake();

  /// Adds an object, in place of any that have its name. The name must not be empty.
  Result<void> put(LevelObject object);
  /// Takes out the objects of this name. Fails if there is none.
  Result<void> remove(std::string_view name);

  /// The navmesh with all the changes so far. The first call bakes the whole level. After a failure, the next call
  /// takes up what is left to do.
  [[nodiscard]] Result<Navmesh> rebake();

 private:
  struct State;
  explicit LiveBake(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace wend
