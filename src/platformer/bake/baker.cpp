// The ways to bake a surface: once, again after its tiles have changed, or stretched.

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "platformer/bake/segments.hpp"

namespace wend {
namespace platformer {
namespace {

Result<Blocks> blocks_of(const Colliders& colliders, const SurfaceSettings& settings) {
  return settings.validate().and_then([&] { return Blocks::create(colliders, settings); });
}

Result<Surface> surface_of(const std::vector<Line>& lines, const SurfaceSettings& settings) {
  Result<SurfaceData> data = bake_lines(lines, settings);
  if (!data) return fail(data.error());
  return SurfaceData::share(std::make_shared<const SurfaceData>(std::move(*data)));
}

/// Whether nothing else holds the data, on any thread, so that it may be written.
bool is_free(const std::shared_ptr<SurfaceData>& data) {
  if (data.use_count() != 1) return false;
  // Reading the count orders nothing, but lowering it waits for the last reader's work.
  std::shared_ptr<SurfaceData>(data).reset();
  return true;
}

/// Turns what may be thrown into an error.
template <class Work>
auto guarded(const Work& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return fail(ErrorCode::out_of_memory, "the surface is too large for the free memory");
  } catch (const ClipperLib::clipperException& error) {
    return fail(ErrorCode::internal, fmt::format("{}; moving a collider slightly may help", error.what()));
  }
}

}  // namespace
}  // namespace platformer

/// Surfaces are immutable, and a copy takes time in proportion to the level. So there are two, which take turns: while
/// the game holds the latest, the spare is patched to become the next.
struct SurfaceBaker::State {
  using Data = platformer::SurfaceData;

  Result<void> bake_all() {
    spare.reset();
    platformer::Sketch whole = blocks.unite_all();
    Result<Data> data = bake_lines(trace_lines(whole, settings.simplification), settings);
    if (!data) return fail(data.error());
    data->lineage = std::make_shared<const int>();
    tracer = {std::move(whole), settings.simplification};
    spare = std::make_shared<Data>(*data);
    missed.reset();
    latest = std::make_shared<Data>(std::move(*data));
    return {};
  }

  Result<void> bake_changes(std::shared_ptr<Data> last) {
    platformer::LineChange change = tracer.update(blocks);
    if (change.areas.empty()) {
      latest = std::move(last);
      return {};
    }
    if (!platformer::is_free(spare)) {
      spare = std::make_shared<Data>(*last);
    } else if (missed) {
      if (Result<void> patched = patch(*spare, *missed); !patched) return patched;
    }
    if (Result<void> patched = patch(*spare, change); !patched) return patched;
    missed = std::move(change);
    latest = std::exchange(spare, std::move(last));
    return {};
  }

  SurfaceSettings settings;
  platformer::Blocks blocks;
  platformer::Tracer tracer;
  std::shared_ptr<Data> latest;  ///< Null after a failure, so that the next bake starts afresh.
  std::shared_ptr<Data> spare;
  std::optional<platformer::LineChange> missed;  ///< By the spare.
};

SurfaceBaker::SurfaceBaker(std::unique_ptr<State> state) : state_(std::move(state)) {}
SurfaceBaker::SurfaceBaker(SurfaceBaker&&) noexcept = default;
SurfaceBaker& SurfaceBaker::operator=(SurfaceBaker&&) noexcept = default;
SurfaceBaker::~SurfaceBaker() = default;

Result<SurfaceBaker> SurfaceBaker::create(const Colliders& colliders, const SurfaceSettings& settings) {
  return platformer::guarded([&]() -> Result<SurfaceBaker> {
    Result<platformer::Blocks> blocks = platformer::blocks_of(colliders, settings);
    if (!blocks) return fail(blocks.error());
    return SurfaceBaker(std::make_unique<State>(State{settings, std::move(*blocks)}));
  });
}

Result<void> SurfaceBaker::set_tile(std::size_t grid, std::int32_t x, std::int32_t y,
                                    std::optional<std::uint32_t> kind) {
  return platformer::guarded([&] { return state_->blocks.set_tile(grid, x, y, kind); });
}

Result<Surface> SurfaceBaker::bake() {
  return platformer::guarded([&]() -> Result<Surface> {
    State& state = *state_;
    std::shared_ptr<State::Data> last = std::exchange(state.latest, nullptr);
    const bool few_changes = last && state.blocks.changed_count() <= 16 + state.blocks.count() / 4;
    const Result<void> baked = few_changes ? state.bake_changes(std::move(last)) : state.bake_all();
    if (!baked) return fail(baked.error());
    return State::Data::share(state.latest);
  });
}

Result<Surface> Surface::bake(const Colliders& colliders, const SurfaceSettings& settings) {
  return platformer::guarded([&]() -> Result<Surface> {
    Result<platformer::Sketch> whole =
        platformer::blocks_of(colliders, settings).map([](platformer::Blocks&& blocks) { return blocks.unite_all(); });
    if (!whole) return fail(whole.error());
    return platformer::surface_of(trace_lines(std::move(*whole), settings.simplification), settings);
  });
}

Result<Surface> Surface::scaled(DVec2 factors) const {
  using namespace platformer;
  const DVec2 sizes = glm::abs(factors);
  if (!(sizes.x >= 0.001 && sizes.x <= 1000 && sizes.y >= 0.001 && sizes.y <= 1000)) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("the factors are ({}, {}); give 0.001 to 1000, or minus that", factors.x, factors.y));
  }
  if (!data_->bounds.empty() && !(in_range(data_->bounds.min * factors) && in_range(data_->bounds.max * factors))) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("the scaled surface must stay within {} of the origin", max_coordinate_2d));
  }
  return guarded([&] {
    std::vector<Line> lines;
    const auto add = [&](DVec2 from, DVec2 to, LineKind kind) {
      Line line{from_lattice(to_lattice(from * factors)), from_lattice(to_lattice(to * factors)), kind};
      if ((kind == LineKind::one_way ? factors.x : factors.x * factors.y) < 0) std::swap(line.from, line.to);
      if (line.from != line.to) lines.push_back(line);
    };
    for (const OutlineEdge& edge : data_->outline.edges()) {
      add(edge.from, edge.to, edge.thin ? LineKind::chain : LineKind::solid);
    }
    for (const SurfaceSegment& segment : segments()) {
      if (segment.one_way) add(segment.from, segment.to, LineKind::one_way);
    }
    std::stable_sort(lines.begin(), lines.end());
    return surface_of(lines, settings());
  });
}

}  // namespace wend
