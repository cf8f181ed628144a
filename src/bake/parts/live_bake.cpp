#include "wend/bake/live_bake.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "bake/advice/advice.hpp"
#include "bake/parts/live_level.hpp"
#include "bake/pipeline.hpp"

namespace wend {
namespace baking {
namespace {

// A crate costs a third of what it does in whole-size tiles. With smaller ones still, the seams' regions eat the gain.
constexpr int live_tile_cells = tile_cells / 2;

struct LiveTile {
  Mesh mesh;
  std::vector<Region> regions;  ///< Of each face, without portals.
};

using TileKey = std::pair<int, int>;  ///< Its first cell's Z and X.
using LiveTiles = std::map<TileKey, LiveTile>;

LiveTile bake_live_tile(Pipeline& pipeline, const TileInput& input) {
  const bool bound_floors = pipeline.grid().settings.refine;
  LiveTile tile{pipeline.bake_tile(input, pipeline.voxelize(input)).mesh};
  pipeline.complete(tile.mesh, false, bound_floors);
  FloorFitter fitter(pipeline.grid(), tile.mesh.surface);
  for (const Face& face : tile.mesh.faces) tile.regions.push_back(pipeline.finish_region(fitter, face, bound_floors));
  return tile;
}

Result<void> refresh(Pipeline& pipeline, Workers& workers, LiveLevel& level, LiveTiles& tiles) {
  const std::vector<CellRect> areas = level.stale_areas();
  std::deque<Scene> scenes;
  std::set<TileKey> seen;
  std::vector<TileInput> inputs;
  for (const CellRect& area : areas) {
    Result<Scene> made = level.scene_for(area);
    if (!made) return fail(made.error());
    const Scene& scene = scenes.emplace_back(std::move(*made));
    for (Index tile = 0; tile < scene.tiles.size(); ++tile) {
      const TileInput input = TileInput::of(pipeline.grid(), scene, tile);
      if (seen.emplace(input.place.z, input.place.x).second) inputs.push_back(input);
    }
  }
  std::vector<LiveTile> baked(inputs.size());
  workers.for_each(inputs.size(), 1, [&](Index index) { baked[index] = bake_live_tile(pipeline, inputs[index]); });

  for (const CellRect& area : areas) {
    for (auto tile = tiles.lower_bound({area.z0, area.x0}); tile != tiles.end() && tile->first.first < area.z1;) {
      const int x = tile->first.second;
      tile = x >= area.x0 && x < area.x1 ? tiles.erase(tile) : std::next(tile);
    }
  }
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    tiles[{inputs[index].place.z, inputs[index].place.x}] = std::move(baked[index]);
  }
  level.mark_fresh();
  return {};
}

/// The tiles' outlines in one mesh. Their floors and walls stay where they are.
class Patchwork {
 public:
  Patchwork(const Grid& grid, const LiveTiles& tiles) {
    mesh_.traces.emplace_back();
    for (const auto& [key, tile] : tiles) add(tile);
    connect_seams(grid, mesh_, std::nullopt, [&](Index face, DVec2 at) {
      const auto& [tile, own] = sources_[face];
      return tile->mesh.storey_height(grid, own, at);
    });
    drop_small_islands(grid, mesh_);
  }

  [[nodiscard]] bool empty() const { return std::ranges::none_of(mesh_.faces, &Face::alive); }

  Result<Navmesh> finish(Pipeline& pipeline) && {
    std::vector<Region> regions;
    regions.reserve(mesh_.faces.size());
    for (Index face = 0; face < mesh_.faces.size(); ++face) {
      if (mesh_.faces[face].alive()) regions.push_back(region_of(pipeline, face));
    }
    mesh_.compact();
    return pipeline.connect(mesh_, std::move(regions));
  }

 private:
  struct Source {
    const LiveTile* tile = nullptr;
    Index face = 0;
  };

  void add(const LiveTile& tile) {
    const Index first = count_of(mesh_.faces);
    for (Index face = 0; face < tile.mesh.faces.size(); ++face) {
      sources_.push_back({&tile, face});
      for (Corner& corner : mesh_.faces.emplace_back(Face{tile.mesh.faces[face].ring}).ring) {
        corner.trace = 0;
        if (corner.beyond != wall && corner.beyond != seam) corner.beyond += first;
      }
    }
  }

  Region region_of(Pipeline& pipeline, Index index) const {
    const auto& [tile, own] = sources_[index];
    const Ring& ring = mesh_.faces[index].ring;
    if (corner_count(ring) == std::ssize(tile->regions[own].corners)) return tile->regions[own];
    // A seam that led nowhere has become a wall in line with another, and that makes a corner.
    Face face = tile->mesh.faces[own];
    face.ring = ring;
    FloorFitter fitter(pipeline.grid(), tile->mesh.surface);
    return pipeline.finish_region(fitter, face, pipeline.grid().settings.refine);
  }

  Mesh mesh_;
  std::vector<Source> sources_;
};

}  // namespace
}  // namespace baking

struct LiveBake::State {
  using Changes = std::map<std::string, std::vector<LevelObject>>;

  State(const BakeSettings& settings, BakeOptions chosen)
      : grid(settings, baking::live_tile_cells), options(std::move(chosen)), level(grid) {}

  void take_changes() {
    {
      const std::lock_guard lock(changes_mutex);
      changes.merge(taken);  // What a failed call left, unless there is newer.
      taken = std::exchange(changes, {});
    }
    for (auto change = taken.begin(); change != taken.end(); change = taken.erase(change)) {
      level.set(change->first, change->second);
    }
  }

  const baking::Grid grid;
  const BakeOptions options;

  std::mutex changes_mutex;
  Changes changes;
  std::set<std::string, std::less<>> names;

  std::mutex bake_mutex;
  Changes taken;
  baking::LiveLevel level;
  baking::LiveTiles tiles;
};

LiveBake::LiveBake(std::unique_ptr<State> state) : state_(std::move(state)) {}
LiveBake::LiveBake(LiveBake&& other) noexcept = default;
LiveBake& LiveBake::operator=(LiveBake&& other) noexcept = default;
LiveBake::~LiveBake() = default;

Result<LiveBake> LiveBake::start(const Level& level, const BakeSettings& settings, const BakeOptions& options) {
  return baking::guarded([&]() -> Result<LiveBake> {
    if (auto valid = settings.validate(); !valid) return fail(valid.error());
    auto state = std::make_unique<State>(settings, options);
    for (const LevelObject& object : level.objects) {
      if (auto checked = baking::check_object(object); !checked) return fail(checked.error());
      state->names.insert(object.name);
      state->changes[object.name].push_back(object);
    }
    return LiveBake(std::move(state));
  });
}

Result<void> LiveBake::put(LevelObject object) {
  return baking::guarded([&]() -> Result<void> {
    if (object.name.empty()) return fail(ErrorCode::invalid_argument, "the object has no name; give it one");
    if (auto checked = baking::check_object(object); !checked) return checked;
    const std::string name = object.name;
    std::vector<LevelObject> objects;
    objects.push_back(std::move(object));
    const std::lock_guard lock(state_->changes_mutex);
    state_->names.insert(name);
    state_->changes[name] = std::move(objects);
    return {};
  });
}

Result<void> LiveBake::remove(std::string_view name) {
  return baking::guarded([&]() -> Result<void> {
    const std::lock_guard lock(state_->changes_mutex);
    const auto known = state_->names.find(name);
    if (known == state_->names.end()) {
      return fail(ErrorCode::invalid_argument, fmt::format("the level has no object named '{}'", name));
    }
    state_->changes[*known].clear();
    state_->names.erase(known);
    return {};
  });
}

Result<Navmesh> LiveBake::rebake() {
  return baking::guarded([&]() -> Result<Navmesh> {
    State& state = *state_;
    const std::lock_guard lock(state.bake_mutex);
    state.take_changes();
    baking::Pipeline pipeline(state.grid, state.level.markers());
    baking::Workers workers(state.options);
    if (auto fresh = refresh(pipeline, workers, state.level, state.tiles); !fresh) return fail(fresh.error());
    baking::Patchwork patchwork(state.grid, state.tiles);
    if (patchwork.empty()) return fail(explain_nothing_walkable(state.level.all_triangles(), state.grid));
    return std::move(patchwork).finish(pipeline);
  });
}

}  // namespace wend
