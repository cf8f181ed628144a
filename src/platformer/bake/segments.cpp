#include "platformer/bake/segments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "platformer/bake/connect.hpp"
#include "platformer/surface/clearance.hpp"

namespace wend::platformer {
namespace {

constexpr double max_cells = 50e6;

OutlineEdge edge_of(const Line& line) { return {line.from, line.to, line.kind == LineKind::chain}; }

/// Finds the parts of lines that have room above them.
class LineCutter {
 public:
  explicit LineCutter(const SurfaceData& data)
      : outlines_{PlacedOutline{&data.outline}},
        least_(std::max(data.settings.min_clearance, data.settings.simplification)) {}

  void cut(const Line& line, std::vector<SurfaceSegment>& pieces) {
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
      if (to - from > 10 * touch_distance)
        pieces.push_back({.from = at(from), .to = at(to), .one_way = line.kind == LineKind::one_way});
    }
  }

 private:
  std::array<PlacedOutline, 1> outlines_;
  double least_;
  ClearanceMeter meter_;
  std::vector<Stretch> backed_;
};

/// The segments and junctions that some of a surface's lines make by themselves.
SurfaceData connect_lines(const std::vector<Line>& lines, const SurfaceData& data) {
  SurfaceData made{data.settings};
  made.segments.reserve(lines.size());
  LineCutter cutter(data);
  for (const Line& line : lines) cutter.cut(line, made.segments);
  const auto key = [](const SurfaceSegment& segment) { return key_of(segment); };
  if (!std::ranges::is_sorted(made.segments, {}, key)) std::ranges::stable_sort(made.segments, {}, key);
  connect_segments(made);
  return made;
}

/// Makes room for the cells of the segments that have none yet.
Result<void> lay_out_cells(SurfaceData& data) {
  const std::size_t first = data.first_cells.size();
  auto total = static_cast<double>(data.cells.size() - data.unused_cells);
  for (const SurfaceSegment& segment : std::span(data.segments).subspan(first)) {
    total += cell_count(segment.length(), data.settings.cell_size);
  }
  if (total > max_cells) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("the surface needs {:.0f} cells, and may have {:.0f}; raise cell_size from {}", total,
                            max_cells, data.settings.cell_size));
  }
  std::size_t end = data.cells.size();
  for (auto segment = static_cast<std::uint32_t>(first); segment < data.segments.size(); ++segment) {
    data.first_cells.push_back(end);
    end += data.cells_of(segment);
  }
  data.cells.resize(end);
  return {};
}

void measure_cells(SurfaceData& data, std::uint32_t number, ClearanceMeter& meter) {
  const std::array outlines{PlacedOutline{.outline = &data.outline, .own = true}};
  const SurfaceSegment& segment = data.segments[number];
  meter.measure(segment.from, segment.to, data.settings.cell_size, data.settings.max_clearance, outlines,
                std::span(data.cells).subspan(data.first_cells[number], data.cells_of(number)));
}

void pack_cells(SurfaceData& data) {
  std::vector<double> packed;
  packed.reserve(data.cells.size());
  for (std::uint32_t segment = 0; segment < data.segments.size(); ++segment) {
    const std::size_t first = std::exchange(data.first_cells[segment], packed.size());
    const std::span cells = std::span(data.cells).subspan(first, data.cells_of(segment));
    packed.insert(packed.end(), cells.begin(), cells.end());
  }
  data.cells = std::move(packed);
  data.unused_cells = 0;
}

/// Bakes the lines round a change as if there were no others, and splices the middle of that into the surface. The
/// zone holds every line that may be cut differently. Corners, and which segments are too short, can change only within
/// a margin of it, and depend only on what is within another.
class Patcher {
 public:
  explicit Patcher(SurfaceData& data)
      : data_(data), reach_(join_distance(data.settings)), margin_(2 * data.settings.min_segment_length + 8 * reach_) {}

  Result<void> run(const LineChange& lines) {
    data_.change = {.areas = lines.areas};
    for (const Line& line : lines.removed) set_of(line).remove(edge_of(line));
    for (const Line& line : lines.added) set_of(line).add(edge_of(line));
    find_zone();
    const SurfaceData fresh = connect_lines(lines_near(zone_, 2 * margin_), data_);
    match_segments(fresh);
    for (const std::uint32_t gone : data_.change.removed) data_.unused_cells += data_.cells_of(gone);
    if (Result<void> laid_out = lay_out_cells(data_); !laid_out) return laid_out;
    copy_corners(fresh);
    for (const std::uint32_t gone : data_.change.removed) remove_segment(gone);

    ClearanceMeter meter;
    for (const std::uint32_t segment :
         data_.segment_tree.near(data_.change.areas, data_.settings.max_clearance + reach_)) {
      measure_cells(data_, segment, meter);
    }
    if (data_.unused_cells > data_.cells.size() / 2) pack_cells(data_);
    data_.change.rewired = data_.segment_tree.near(zone_, margin_);
    data_.bounds = data_.outline.bounds();
    data_.bounds.add(data_.segment_tree.bounds());
    ++data_.patches;
    return {};
  }

 private:
  SpatialSet<OutlineEdge>& set_of(const Line& line) {
    return line.kind == LineKind::one_way ? data_.one_ways : data_.outline;
  }

  [[nodiscard]] std::vector<Line> lines_near(std::span<const Bounds> areas, double margin) const {
    std::vector<Line> lines;
    for (const std::uint32_t index : data_.outline.tree().near(areas, margin)) {
      const OutlineEdge& edge = data_.outline.edges()[index];
      lines.push_back({edge.from, edge.to, edge.thin ? LineKind::chain : LineKind::solid});
    }
    for (const std::uint32_t index : data_.one_ways.tree().near(areas, margin)) {
      lines.push_back({data_.one_ways.items()[index].from, data_.one_ways.items()[index].to, LineKind::one_way});
    }
    return lines;
  }

  void find_zone() {
    zone_ = data_.change.areas;
    for (const Line& line : lines_near(data_.change.areas, data_.settings.min_clearance + reach_)) {
      zone_.push_back(bounds_of(line));
    }
    // Along a row of very short lines, one corner can decide the next.
    std::set<Line> seen;
    for (std::size_t done = 0; done < zone_.size();) {
      const std::size_t first = std::exchange(done, zone_.size());
      for (const Line& line : lines_near(std::span(zone_).subspan(first), 2 * margin_)) {
        if (glm::distance(line.from, line.to) <= 4 * reach_ && seen.insert(line).second) {
          zone_.push_back(bounds_of(line));
        }
      }
    }
    std::vector<Bounds> grown = zone_;
    for (Bounds& area : grown) area = area.grown(margin_);
    middle_ = BoundsTree(grown);
  }

  /// Finds the surface's number for each fresh segment, appends those that are new, and lists those that are gone.
  void match_segments(const SurfaceData& fresh) {
    SurfaceChange& change = data_.change;
    std::vector<std::uint32_t> old = data_.segment_tree.near(zone_, 2 * margin_);
    const auto old_key = [&](std::uint32_t number) { return key_of(data_.segments[number]); };
    std::ranges::stable_sort(old, {}, old_key);
    const auto lose = [&](std::uint32_t number) {
      if (!middle_.overlaps(bounds_of(data_.segments[number]))) return;
      change.removed.push_back(number);
      change.areas.push_back(bounds_of(data_.segments[number]));
    };
    auto next = old.begin();
    for (const SurfaceSegment& segment : fresh.segments) {
      while (next != old.end() && old_key(*next) < key_of(segment)) lose(*next++);
      if (next != old.end() && old_key(*next) == key_of(segment)) {
        numbers_.push_back(*next++);
      } else if (middle_.overlaps(bounds_of(segment))) {
        numbers_.push_back(static_cast<std::uint32_t>(data_.segments.size()));
        data_.segments.push_back({.from = segment.from, .to = segment.to, .one_way = segment.one_way});
        data_.segment_tree.add(change.areas.emplace_back(bounds_of(segment)));
        ++change.appended;
      } else {
        numbers_.push_back(no_segment);
      }
    }
    std::for_each(next, old.end(), lose);
    std::ranges::sort(change.removed, std::greater{});
  }

  void copy_corners(const SurfaceData& fresh) {
    const auto number_of = [&](std::uint32_t index) { return index != no_segment ? numbers_[index] : no_segment; };
    for (std::uint32_t index = 0; index < fresh.segments.size(); ++index) {
      if (numbers_[index] == no_segment) continue;
      SurfaceSegment& segment = data_.segments[numbers_[index]];
      if (middle_.overlaps({segment.from, segment.from})) segment.previous = number_of(fresh.segments[index].previous);
      if (middle_.overlaps({segment.to, segment.to})) segment.next = number_of(fresh.segments[index].next);
    }
    std::vector<std::uint32_t> old = data_.junction_tree.near(zone_, margin_);
    std::ranges::reverse(old);
    for (const std::uint32_t gone : old) {
      swap_remove(data_.junctions, gone);
      data_.junction_tree.remove(gone);
    }
    for (const SurfaceJunction& fork : fresh.junctions) {
      const SurfaceJunction renumbered{numbers_[fork.platform], fork.at_end, numbers_[fork.segment], fork.distance};
      if (!middle_.overlaps(fresh.tip_of(fork)) || std::max(renumbered.platform, renumbered.segment) == no_segment) {
        continue;
      }
      data_.junctions.push_back(renumbered);
      data_.junction_tree.add(fresh.tip_of(fork));
    }
  }

  void remove_segment(std::uint32_t number) {
    const auto last = static_cast<std::uint32_t>(data_.segments.size() - 1);
    if (number != last) {
      const SurfaceSegment& moved = data_.segments[last];
      if (moved.next != no_segment) data_.segments[moved.next].previous = number;
      if (moved.previous != no_segment) data_.segments[moved.previous].next = number;
      data_.junction_tree.visit(bounds_of(moved).grown(reach_), [&](std::uint32_t index) {
        SurfaceJunction& fork = data_.junctions[index];
        if (fork.platform == last) fork.platform = number;
        if (fork.segment == last) fork.segment = number;
      });
    }
    swap_remove(data_.segments, number);
    swap_remove(data_.first_cells, number);
    data_.segment_tree.remove(number);
  }

  SurfaceData& data_;
  double reach_;
  double margin_;
  std::vector<Bounds> zone_;
  BoundsTree middle_;                   ///< The zone and one margin.
  std::vector<std::uint32_t> numbers_;  ///< In the surface, of each fresh segment.
};

}  // namespace

Result<SurfaceData> bake_lines(const std::vector<Line>& lines, const SurfaceSettings& settings) {
  std::vector<OutlineEdge> edges;
  std::vector<OutlineEdge> one_ways;
  edges.reserve(lines.size());
  for (const Line& line : lines) (line.kind == LineKind::one_way ? one_ways : edges).push_back(edge_of(line));
  SurfaceData data{settings, Outline(std::move(edges))};
  data.one_ways = SpatialSet(std::move(one_ways));
  SurfaceData connected = connect_lines(lines, data);
  data.segments = std::move(connected.segments);
  data.junctions = std::move(connected.junctions);
  data.index();
  if (const Result<void> laid_out = lay_out_cells(data); !laid_out) return fail(laid_out.error());
  ClearanceMeter meter;
  for (std::uint32_t segment = 0; segment < data.segments.size(); ++segment) measure_cells(data, segment, meter);
  return data;
}

Result<void> patch(SurfaceData& data, const LineChange& lines) { return Patcher(data).run(lines); }

}  // namespace wend::platformer
