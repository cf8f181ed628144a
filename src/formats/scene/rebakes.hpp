#pragma once

#include <cstdint>
#include <optional>
#include <thread>
#include <vector>

#include "wend/bake/live_bake.hpp"
#include "wend/formats/level_settings.hpp"
#include "wend/world/world.hpp"

namespace wend::scenes {

/// Keeps a scene's baked objects in the navmeshes of its still levels. A change is baked on another thread, and swapped
/// in a fixed number of steps later however long that took, so every run is the same.
class Rebakes {
 public:
  Rebakes() = default;
  Rebakes(const Rebakes&) = delete;
  Rebakes& operator=(const Rebakes&) = delete;
  ~Rebakes();

  /// Bakes one size of a level, without the objects, and adds it to the map. `settings` are for that size alone.
  Result<MeshId> add_level(NavMap& map, const Level& level, const LevelSettings& settings, const std::string& size,
                           const Placement& placement);
  void add_object(ObjectId id) { objects_.push_back({id}); }
  [[nodiscard]] bool has_levels() const { return !floors_.empty(); }

  /// Bakes the objects in at once, as they stand at the start.
  Result<void> start(World& world, std::uint64_t delay_in_steps);
  /// Before each of the world's steps.
  Result<void> step(World& world);

 private:
  struct Floor {
    MeshId mesh;
    Placement placement;
    LiveBake bake;
    LevelSettings settings;
    Level level;  ///< Only for generated links, which need the triangles.
    std::optional<Result<IndexedNavmesh>> baked;
  };

  struct Tracked {
    ObjectId id;
    std::optional<Transform> baked_at;  ///< Nothing while it is left out.
    Box box;
  };

  [[nodiscard]] Result<bool> note_changes(const World& world);
  [[nodiscard]] static LevelObject shape_of(const Tracked& object, const Floor& floor);
  [[nodiscard]] Result<Navmesh> rebake(Floor& floor) const;
  void bake_all();
  Result<void> swap_in(NavMap& map);

  // While the worker runs, these are its own.
  std::vector<Floor> floors_;
  std::vector<Tracked> objects_;

  std::thread worker_;
  std::uint64_t delay_ = 0;
  std::optional<std::uint64_t> steps_left_;  ///< Until the swap, while a bake is in hand.
};

}  // namespace wend::scenes
