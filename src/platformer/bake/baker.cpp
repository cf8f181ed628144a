// From united lines to segments and their cells. What an earlier bake found far from any change is taken over.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <new>

#include "platformer/bake/blocks.hpp"
#include "platformer/bake/connect.hpp"
#include "platformer/surface/clearance.hpp"

namespace wend {
namespace platformer {
namespace {

constexpr double max_cells = 50e6;

/// A part of a line that has room above it.
struct Piece {
  DVec2 from{};
  DVec2 to{};
  std::uint32_t segment = no_segment;  ///< In the last surface that was finished.
};

struct Bake {
  std::vector<Line> lines;
  std::vector<std::size_t> first_pieces{0};  ///< For each line, and one past the last.
  std::vector<Piece> pieces;
  std::optional<Surface> surface;
};

Outline outline_of(const std::vector<Line>& lines) {
  std::vector<OutlineEdge> edges;
  edges.reserve(lines.size());
  for (const Line& line : lines) {
    if (line.kind != LineKind::one_way) edges.push_back({line.from, line.to, line.kind == LineKind::chain});
  }
  return Outline(std::move(edges));
}

class LineCutter {
 public:
  explicit LineCutter(const SurfaceData& data)
      : outlines_{PlacedOutline{&data.outline}},
        least_(std::max(data.settings.min_clearance, data.settings.simplification)) {}

  void cut(const Line& line, std::vector<Piece>& pieces) {
    const double length = glm::distance(line.from, line.to);
    const auto at = [&](double distance) {
      return distance == length ? line.to : line.from + (line.to - line.from) / length * distance;
    };
    // A line that lies on a solid's edge would double it, so one without thickness needs space behind it too.
    backed_.clear();
    if (line.kind == LineKind::solid) {
      backed_.push_back({0, length});
    } else {
      for (const Stretch& back : meter_.fit(line.to, line.from, {0, 0, 180}, outlines_)) {
        backed_.push_back({length - back.to, length - back.from});
      }
      std::ranges::reverse(backed_);
    }
    const std::span<const Stretch> open = meter_.fit(line.from, line.to, {least_, 0, 180}, outlines_);
    for (std::size_t i = 0, j = 0; i < open.size() && j < backed_.size(); ++(open[i].to < backed_[j].to ? i : j)) {
      const double from = std::max(open[i].from, backed_[j].from);
      const double to = std::min(open[i].to, backed_[j].to);
      if (to - from > 10 * touch_distance) pieces.push_back({at(from), at(to)});
    }
  }

 private:
  std::array<PlacedOutline, 1> outlines_;
  double least_;
  ClearanceMeter meter_;
  std::vector<Stretch> backed_;
};

void cut_lines(const Bake& last, std::vector<Bounds> changed, Bake& bake, SurfaceData& data) {
  if (last.surface) {
    std::vector<Line> differing;
    std::ranges::set_symmetric_difference(last.lines, bake.lines, std::back_inserter(differing), {}, &Line::key,
                                          &Line::key);
    for (const Line& line : differing) changed.push_back(Bounds::of(line.from, line.to));
  }
  const BoundsTree changes(changed);
  const double reach = data.settings.max_clearance + 2 * join_distance(data.settings);

  LineCutter cutter(data);
  std::size_t old = 0;
  for (const Line& line : bake.lines) {
    while (old < last.lines.size() && last.lines[old].key() < line.key()) ++old;
    bool same = old < last.lines.size() && last.lines[old].key() == line.key();
    if (same) changes.visit(Bounds::of(line.from, line.to).grown(reach), [&](std::uint32_t) { same = false; });
    if (same) {
      for (std::size_t i = last.first_pieces[old]; i < last.first_pieces[old + 1]; ++i) {
        bake.pieces.push_back(last.pieces[i]);
      }
    } else {
      cutter.cut(line, bake.pieces);
    }
    for (std::size_t i = bake.first_pieces.back(); i < bake.pieces.size(); ++i) {
      data.segments.push_back(
          {.from = bake.pieces[i].from, .to = bake.pieces[i].to, .one_way = line.kind == LineKind::one_way});
    }
    bake.first_pieces.push_back(bake.pieces.size());
  }
}

Result<void> lay_out_cells(SurfaceData& data) {
  double total = 0;
  for (const SurfaceSegment& segment : data.segments) {
    total += cell_count(segment.length(), data.settings.cell_size);
    data.first_cells.push_back(static_cast<std::size_t>(std::min(total, max_cells)));
  }
  if (total > max_cells) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("the surface needs {:.0f} cells, and may have {:.0f}; raise cell_size from {}", total,
                            max_cells, data.settings.cell_size));
  }
  data.cells.resize(data.first_cells.back());
  return {};
}

Result<Bake> bake_lines(std::vector<Line> lines, const SurfaceSettings& settings, const Bake& last,
                        const std::vector<Bounds>& changed) {
  Bake bake{std::move(lines)};
  SurfaceData data{settings, outline_of(bake.lines)};
  data.segments.reserve(bake.lines.size());
  bake.pieces.reserve(bake.lines.size());
  cut_lines(last, changed, bake, data);
  const std::vector<std::uint32_t> places = connect_segments(data);
  if (auto laid_out = lay_out_cells(data); !laid_out) return fail(laid_out.error());

  const std::array outlines{PlacedOutline{.outline = &data.outline, .own = true}};
  ClearanceMeter meter;
  for (std::size_t i = 0; i < places.size(); ++i) {
    Piece& piece = bake.pieces[i];
    const std::uint32_t earlier = std::exchange(piece.segment, places[i]);
    if (piece.segment == no_segment) continue;
    const std::size_t first = data.first_cells[piece.segment];
    const std::span cells = std::span(data.cells).subspan(first, data.first_cells[piece.segment + 1] - first);
    if (earlier != no_segment) {
      std::ranges::copy(last.surface->clearances(earlier), cells.begin());
    } else {
      meter.measure(piece.from, piece.to, settings.cell_size, settings.max_clearance, outlines, cells);
    }
  }
  bake.surface = SurfaceData::finish(std::move(data));
  return bake;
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

struct SurfaceBaker::State {
  SurfaceSettings settings;
  platformer::Blocks blocks;
  platformer::Bake last;
  std::vector<platformer::Bounds> changed;  ///< Since the last bake that succeeded.
};

SurfaceBaker::SurfaceBaker(std::unique_ptr<State> state) : state_(std::move(state)) {}
SurfaceBaker::SurfaceBaker(SurfaceBaker&&) noexcept = default;
SurfaceBaker& SurfaceBaker::operator=(SurfaceBaker&&) noexcept = default;
SurfaceBaker::~SurfaceBaker() = default;

Result<SurfaceBaker> SurfaceBaker::create(const Colliders& colliders, const SurfaceSettings& settings) {
  return platformer::guarded([&]() -> Result<SurfaceBaker> {
    if (auto valid = settings.validate(); !valid) return fail(valid.error());
    Result<platformer::Blocks> blocks = platformer::Blocks::create(colliders, settings);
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
    auto& [settings, blocks, last, changed] = *state_;
    blocks.update(changed);
    if (!last.surface || !changed.empty()) {
      auto baked = platformer::bake_lines(blocks.lines(settings.simplification), settings, last, changed);
      if (!baked) return fail(baked.error());
      last = std::move(*baked);
      changed.clear();
    }
    return *last.surface;
  });
}

Result<Surface> Surface::bake(const Colliders& colliders, const SurfaceSettings& settings) {
  Result<SurfaceBaker> baker = SurfaceBaker::create(colliders, settings);
  if (!baker) return fail(baker.error());
  return baker->bake();
}

}  // namespace wend
