#include "bake/assembly.hpp"

#include <algorithm>
#include <bit>

namespace wend::baking {
namespace {

constexpr int tile_bits = 21;
constexpr int tile_bias = 1 << (tile_bits - 1);

/// The Morton code: even bits count tiles along X, and odd ones along Z.
std::uint64_t code_of(TilePlace place) {
  const auto x = static_cast<std::uint64_t>(place.x / tile_cells + tile_bias);
  const auto z = static_cast<std::uint64_t>(place.z / tile_cells + tile_bias);
  std::uint64_t code = 0;
  for (int bit = 0; bit < tile_bits; ++bit) code |= ((x >> bit) & 1) << (2 * bit) | ((z >> bit) & 1) << (2 * bit + 1);
  return code;
}

/// The line that parts the codes with `bit` set, such as `code`, from those without.
SeamLine line_at(const Grid& grid, std::uint64_t code, int bit) {
  int tile = 0;
  for (int own = bit; own < 2 * tile_bits; own += 2) tile |= static_cast<int>((code >> own) & 1) << (own / 2);
  return {.along_x = bit % 2 == 1, .at = grid.snap((tile - tile_bias) * tile_cells * grid.cell)};
}

}  // namespace

Assembly::Assembly(Pipeline& pipeline, std::span<const TilePlace> places, bool bound_floors)
    : pipeline_(pipeline),
      bound_floors_(bound_floors),
      tile_slots_(places.size()),
      pairs_(std::max<std::size_t>(places.size(), 1) - 1),
      high_steps_(places.size()) {
  std::vector<Leaf> leaves(places.size());
  for (Index tile = 0; tile < places.size(); ++tile) leaves[tile] = {code_of(places[tile]), tile};
  std::ranges::sort(leaves, {}, &Leaf::code);
  if (!leaves.empty()) plan(leaves, {});
}

void Assembly::plan(std::span<const Leaf> leaves, Slot slot) {  // NOLINT(misc-no-recursion): once for each bit.
  if (leaves.size() == 1) {
    tile_slots_[leaves.front().tile] = slot;
    return;
  }
  const int bit = 63 - std::countl_zero(leaves.front().code ^ leaves.back().code);
  const auto in_low_half = [bit](const Leaf& leaf) { return ((leaf.code >> bit) & 1) == 0; };
  const auto low_count = static_cast<std::size_t>(std::ranges::partition_point(leaves, in_low_half) - leaves.begin());
  const Index pair = planned_++;
  pairs_[pair].line = line_at(pipeline_.grid(), leaves.back().code, bit);
  pairs_[pair].slot = slot;
  plan(leaves.first(low_count), {pair, 0});
  plan(leaves.subspan(low_count), {pair, 1});
}

void Assembly::add(Index tile, BakedTile baked) {
  high_steps_[tile] = std::move(baked.high_steps);
  Mesh mesh = std::move(baked.mesh);
  for (Slot slot = tile_slots_[tile]; slot.pair != no_index; slot = pairs_[slot.pair].slot) {
    Pair& pair = pairs_[slot.pair];
    pair.halves[slot.half] = std::move(mesh);
    if (pair.arrived++ == 0) return;
    mesh = pipeline_.join(std::move(pair.halves[0]), std::move(pair.halves[1]), pair.line, bound_floors_);
  }
  whole_ = std::move(mesh);
}

Result<Baked> Assembly::finish(Workers& workers, double share, const std::function<Error()>& nothing_walkable) {
  pipeline_.complete(whole_, true, bound_floors_);
  if (whole_.faces.empty()) return fail(nothing_walkable());
  const Result<Navmesh> navmesh =
      pipeline_.connect(whole_, pipeline_.finish_regions(workers, share, whole_, bound_floors_));
  if (!navmesh) return fail(navmesh.error());
  whole_ = {};
  std::vector<HighStep> steps;
  for (const std::vector<HighStep>& own : high_steps_) steps.insert(steps.end(), own.begin(), own.end());
  return Baked{*navmesh, pipeline_.report(*navmesh, steps)};
}

std::vector<Index> tiles_by_work(const Scene& scene) {
  std::vector<Index> order = indices_below(count_of(scene.tiles));
  std::ranges::stable_sort(order, std::greater{}, [&](Index tile) { return scene.tile_triangles[tile].size(); });
  return order;
}

}  // namespace wend::baking
