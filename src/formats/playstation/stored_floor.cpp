// Reads a nav block, and makes a valid navmesh of it however rounding has damaged it.

#include "formats/playstation/stored_floor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "formats/export/nav_block.hpp"
#include "formats/import/failure.hpp"

namespace wend::playstation {
namespace {

using importing::reject_damaged;
using Polygon = std::vector<DVec2>;

DVec2 point_at(ByteSpan block, std::size_t x, std::size_t z) {
  return {0.0 - get<std::int32_t>(block, x), get<std::int32_t>(block, z)};
}

StoredRegion read_region(ByteSpan block, std::size_t index, const Section& regions, const Section& portals,
                         double gte_scale) {
  const std::size_t at = regions.at(index);
  const std::size_t first_portal = get<std::uint16_t>(block, at + 76);
  const std::size_t portal_count = get<std::uint8_t>(block, at + 78);
  const std::size_t corner_count = get<std::uint8_t>(block, at + 79);
  const auto damaged = [index](const std::string& cause) {
    reject_damaged(fmt::format("the nav block is damaged: region {} {}", index, cause));
  };
  if (corner_count > exporting::max_block_corners) damaged(fmt::format("has {} corners, and room for 8", corner_count));
  if (portal_count > 0 && first_portal + portal_count > portals.count) {
    damaged(fmt::format("has portals up to number {}, and there are {}", first_portal + portal_count, portals.count));
  }

  const FixedPlane plane{get<std::int32_t>(block, at + 64), get<std::int32_t>(block, at + 68),
                         get<std::int32_t>(block, at + 72)};
  StoredRegion region{.plane = plane.in_world(gte_scale), .platform = (get<std::uint8_t>(block, at + 82) & 1) != 0};
  // The turn mirrors the ground, so the corners are read backwards, and each starts the edge that ended at it.
  for (std::size_t corner = corner_count; corner-- > 0;) {
    region.corners.push_back(point_at(block, at + 4 * corner, at + 32 + 4 * corner));
    const std::size_t edge = (corner + corner_count - 1) % corner_count;
    region.walk_off.push_back((get<std::uint8_t>(block, at + 83) >> edge & 1) != 0);
  }
  for (std::size_t portal = first_portal; portal < first_portal + portal_count; ++portal) {
    const std::size_t from = portals.at(portal);
    const std::uint32_t neighbor = get<std::uint16_t>(block, from + 16);
    if (neighbor >= regions.count)
      damaged(fmt::format("leads to region {}, and there are {}", neighbor, regions.count));
    region.portals.push_back({point_at(block, from + 8, from + 12), point_at(block, from, from + 4), neighbor});
  }
  return region;
}

double doubled_area_of(const Polygon& corners) {
  double area = 0;
  for (std::size_t i = 2; i < corners.size(); ++i) area += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  return area;
}

bool holds(const Polygon& corners, DVec2 point) {
  for (std::size_t i = 0; i < corners.size(); ++i) {
    if (cross(corners[(i + 1) % corners.size()] - corners[i], point - corners[i]) < 0) return false;
  }
  return corners.size() >= 3;
}

/// Without the corners that repeat, that lie on a straight edge or that end a spike of no width.
Polygon tidied(Polygon corners) {
  for (std::size_t i = 0; i < corners.size() && corners.size() >= 3;) {
    const std::size_t count = corners.size();
    if (cross(corners[i] - corners[(i + count - 1) % count], corners[(i + 1) % count] - corners[i]) != 0) {
      ++i;
      continue;
    }
    corners.erase(corners.begin() + std::ptrdiff_t(i));
    i = 0;
  }
  return corners;
}

bool is_convex(const Polygon& corners) {
  const auto fits = [&corners](DVec2 corner) {
    return holds(corners, corner) && std::ranges::count(corners, corner) == 1;
  };
  return corners.size() >= 3 && std::ranges::all_of(corners, fits);
}

/// Cuts off ears until the rest is convex. Where edges cross, the part that is wound backwards is lost.
std::vector<Polygon> convex_pieces(const Polygon& stored) {
  std::vector<Polygon> pieces;
  Polygon rest = tidied(stored);
  for (std::size_t tip = 0; doubled_area_of(rest) > 0 && !is_convex(rest) && tip < rest.size();) {
    const std::size_t count = rest.size();
    const Polygon ear{rest[(tip + count - 1) % count], rest[tip], rest[(tip + 1) % count]};
    const auto intrudes = [&ear](DVec2 corner) { return std::ranges::count(ear, corner) == 0 && holds(ear, corner); };
    if (doubled_area_of(ear) <= 0 || std::ranges::any_of(rest, intrudes)) {
      ++tip;
      continue;
    }
    pieces.push_back(ear);
    rest.erase(rest.begin() + std::ptrdiff_t(tip));
    rest = tidied(rest);
    tip = 0;
  }
  if (is_convex(rest)) pieces.push_back(rest);
  return pieces;
}

DVec2 nearest_on(DVec2 from, DVec2 to, DVec2 point) {
  return glm::mix(from, to, std::clamp(glm::dot(point - from, to - from) / glm::dot(to - from, to - from), 0.0, 1.0));
}

/// Works in the console's units until `finish`.
class Mender {
 public:
  explicit Mender(const StoredFloor& floor) : floor_(&floor) {
    for (const StoredRegion& stored : floor.regions) {
      first_piece_.push_back(static_cast<std::uint32_t>(pieces_.size()));
      for (Polygon& corners : convex_pieces(stored.corners)) add_piece(std::move(corners), stored);
    }
    first_piece_.push_back(static_cast<std::uint32_t>(pieces_.size()));
  }

  PsxScene finish() {
    if (pieces_.empty()) importing::reject(ErrorCode::nothing_walkable, "no region has any area; export it again");
    for (std::uint32_t region = 0; region < floor_->regions.size(); ++region) join(region, region);
    for (const auto& [regions, gate] : find_ways()) {
      if (!join(regions.first, regions.second)) bridge(regions.first, regions.second, gate);
    }
    for (const PsxLink& link : floor_->links) keep(link);
    const double unit = floor_->unit();
    for (Region& piece : pieces_) {
      for (DVec2& corner : piece.corners) corner *= unit;
      for (Portal& portal : piece.portals) {
        portal.a *= unit;
        portal.b *= unit;
        const DVec2 middle = (portal.a + portal.b) / 2.0;
        portal.height_delta = pieces_[portal.neighbor].plane.height(middle) - piece.plane.height(middle);
      }
    }
    std::vector<Marker> volumes = mark_tags();
    Result<Navmesh> navmesh = Navmesh::create(std::move(pieces_), std::move(volumes), floor_->info);
    if (!navmesh) reject_damaged("its floor is damaged past mending: " + navmesh.error().message);
    PsxScene scene = PsxScene::of(*navmesh);
    scene.tags = {};
    for (int tag = 0; tag < static_cast<int>(std::bit_width(used_tags_)); ++tag)
      std::ignore = scene.tags.add(fmt::to_string(tag));
    scene.links = std::move(links_);
    return scene;
  }

 private:
  /// Two stored regions with area, the lower number first, and the stretch where one leads to the other.
  using Ways = std::map<std::pair<std::uint32_t, std::uint32_t>, StoredPortal>;

  void add_piece(Polygon corners, const StoredRegion& stored) {
    Region piece{.corners = std::move(corners), .plane = stored.plane, .platform = stored.platform};
    const auto place_of = [&stored](DVec2 corner) { return std::ranges::find(stored.corners, corner); };
    for (std::uint32_t edge = 0; edge < piece.corners.size(); ++edge) {
      const DVec2 from = piece.corners[edge];
      const auto own = static_cast<std::size_t>(place_of(from) - stored.corners.begin());
      const DVec2 stored_run = stored.corners[(own + 1) % stored.corners.size()] - from;
      const bool outer = cross(piece.corners[(edge + 1) % piece.corners.size()] - from, stored_run) == 0;
      if (outer && stored.walk_off[own]) piece.walk_off_edges.push_back(edge);
    }
    pieces_.push_back(std::move(piece));
  }

  [[nodiscard]] bool has_area(std::uint32_t region) const { return first_piece_[region] < first_piece_[region + 1]; }

  static void add_way(Ways& ways, std::uint32_t a, std::uint32_t b, const StoredPortal& gate) {
    if (a != b) ways.try_emplace(std::minmax(a, b), gate);
  }

  /// Each portal, taken both ways, and the ways that lead through regions of no area.
  [[nodiscard]] Ways find_ways() const {
    Ways ways;
    std::map<std::uint32_t, std::vector<StoredPortal>> slivers;
    for (std::uint32_t region = 0; region < floor_->regions.size(); ++region) {
      for (const StoredPortal& portal : floor_->regions[region].portals) {
        if (has_area(region) && has_area(portal.neighbor)) add_way(ways, region, portal.neighbor, portal);
        if (!has_area(region)) slivers[region].push_back(portal);
        if (!has_area(portal.neighbor)) slivers[portal.neighbor].push_back({portal.b, portal.a, region});
      }
    }
    while (!slivers.empty()) {
      std::vector<StoredPortal> gates = std::move(slivers.extract(slivers.begin()).mapped());
      for (std::size_t i = 0; i < gates.size(); ++i) {
        if (auto next = slivers.extract(gates[i].neighbor))
          gates.insert(gates.end(), next.mapped().begin(), next.mapped().end());
      }
      std::erase_if(gates, [this](const StoredPortal& gate) { return !has_area(gate.neighbor); });
      add_ways_between(ways, gates);
    }
    return ways;
  }

  /// Each gate is paired with only so many others, which keeps the work in proportion to the file.
  static void add_ways_between(Ways& ways, std::span<const StoredPortal> gates) {
    constexpr std::size_t most_paired = 32;
    for (std::size_t i = 0; i < gates.size(); ++i) {
      for (std::size_t j = i + 1; j < std::min(gates.size(), i + most_paired); ++j) {
        const bool shorter = glm::distance(gates[i].a, gates[i].b) < glm::distance(gates[j].a, gates[j].b);
        add_way(ways, gates[i].neighbor, gates[j].neighbor, gates[shorter ? i : j]);
      }
    }
  }

  /// Makes a portal wherever pieces of two stored regions share some of an edge. Returns whether any do.
  bool join(std::uint32_t first, std::uint32_t second) {
    bool joined = false;
    for (std::uint32_t a = first_piece_[first]; a < first_piece_[first + 1]; ++a) {
      for (std::uint32_t b = std::max(a + 1, first_piece_[second]); b < first_piece_[second + 1]; ++b) {
        for (std::uint32_t edge = 0; edge < pieces_[a].corners.size(); ++edge) {
          for (std::uint32_t other = 0; other < pieces_[b].corners.size(); ++other) {
            joined = join_edges(a, edge, b, other) || joined;
          }
        }
      }
    }
    return joined;
  }

  [[nodiscard]] std::pair<DVec2, DVec2> ends_of(std::uint32_t piece, std::uint32_t edge) const {
    const Polygon& corners = pieces_[piece].corners;
    return {corners[edge], corners[(edge + 1) % corners.size()]};
  }

  [[nodiscard]] bool is_free(std::uint32_t piece, std::uint32_t edge, DVec2 a, DVec2 b) const {
    return std::ranges::none_of(pieces_[piece].portals, [&](const Portal& portal) {
      return portal.edge == edge && glm::dot(portal.b - a, b - a) > 0 && glm::dot(b - portal.a, b - a) > 0;
    });
  }

  bool join_edges(std::uint32_t piece, std::uint32_t edge, std::uint32_t other, std::uint32_t other_edge) {
    const auto [from, to] = ends_of(piece, edge);
    const auto [other_from, other_to] = ends_of(other, other_edge);
    const DVec2 run = to - from;
    if (cross(run, other_from - from) != 0 || cross(run, other_to - from) != 0) return false;
    const DVec2 a = glm::dot(other_to - from, run) > 0 ? other_to : from;
    const DVec2 b = glm::dot(other_from - to, run) < 0 ? other_from : to;
    if (glm::dot(b - a, run) <= 0 || !is_free(piece, edge, a, b) || !is_free(other, other_edge, b, a)) return false;
    pieces_[piece].portals.push_back({a, b, edge, other});
    pieces_[other].portals.push_back({b, a, other_edge, piece});
    return true;
  }

  /// Adds to a link the place in a stored region that is nearest a point.
  void add_end(PsxLink& entry, std::uint32_t region, DVec2 point) const {
    DVec2 best(std::numeric_limits<double>::max());
    entry.regions.push_back(first_piece_[region]);
    for (std::uint32_t piece = first_piece_[region]; piece < first_piece_[region + 1]; ++piece) {
      for (std::uint32_t edge = 0; edge < pieces_[piece].corners.size(); ++edge) {
        const auto [from, to] = ends_of(piece, edge);
        const DVec2 closest = holds(pieces_[piece].corners, point) ? point : nearest_on(from, to, point);
        if (glm::distance(closest, point) >= glm::distance(best, point)) continue;
        best = closest;
        entry.regions.back() = piece;
      }
    }
    best *= floor_->unit();
    entry.link.points.emplace_back(best.x, floor_->regions[region].plane.height(best), best.y);
  }

  void keep(const PsxLink& stored) {
    if (!has_area(stored.regions[0]) || !has_area(stored.regions[1])) return;
    PsxLink& entry = links_.emplace_back(PsxLink{.link = stored.link});
    entry.link.points.clear();
    for (const std::size_t end : {0, 1})
      add_end(entry, stored.regions[end], ground(stored.link.points[end]) / floor_->unit());
    used_tags_ |= static_cast<std::uint32_t>(stored.link.tags.bits());
  }

  /// A volume for each tag, round the pieces that have it, which are in metres by now.
  std::vector<Marker> mark_tags() {
    std::vector<Marker> volumes;
    for (int tag = 0; tag < std::numeric_limits<std::uint32_t>::digits; ++tag) {
      Marker volume{MarkerKind::tag_volume, fmt::to_string(tag), fmt::to_string(tag)};
      for (std::size_t region = 0; region < floor_->regions.size(); ++region) {
        if ((floor_->regions[region].tags >> tag & 1) == 0) continue;
        used_tags_ |= 1U << tag;
        for (std::uint32_t index = first_piece_[region]; index < first_piece_[region + 1]; ++index) {
          Region& piece = pieces_[index];
          piece.tag_volumes.push_back(static_cast<std::uint32_t>(volumes.size()));
          for (const DVec2 corner : piece.corners) volume.box.add({corner.x, piece.plane.height(corner), corner.y});
        }
      }
      if (!volume.box.empty()) volumes.push_back(std::move(volume));
    }
    return volumes;
  }

  /// Links across a crack at several places, so that a path bends little to take one.
  void bridge(std::uint32_t first, std::uint32_t second, const StoredPortal& gate) {
    constexpr double spacing = 0.5;  // Metres.
    constexpr double most_gaps = 8;
    const double gaps = std::min(std::ceil(glm::distance(gate.a, gate.b) * floor_->unit() / spacing), most_gaps);
    for (int step = 0; step <= gaps; ++step) {
      const DVec2 point = glm::mix(gate.a, gate.b, step / std::max(gaps, 1.0));
      PsxLink& entry = links_.emplace_back(PsxLink{.link = {.kind = StepKind::walk}});
      add_end(entry, first, point);
      add_end(entry, second, point);
    }
  }

  const StoredFloor* floor_;
  std::vector<Region> pieces_;
  std::vector<std::uint32_t> first_piece_;  ///< Of each stored region, and one more.
  std::vector<PsxLink> links_;
  std::uint32_t used_tags_ = 0;
};

}  // namespace

double StoredRegion::doubled_area() const { return doubled_area_of(corners); }
bool StoredRegion::contains(DVec2 point) const { return holds(corners, point); }
double StoredFloor::unit() const { return info.gte_scale / fixed_one; }

TagSet tags_of(std::uint32_t bits) {
  TagSet tags;
  for (int tag = 0; tag < static_cast<int>(std::bit_width(bits)); ++tag)
    tags.set(static_cast<Tag>(tag), (bits >> tag & 1) != 0);
  return tags;
}

StoredFloor read_nav_block(ByteSpan block, double gte_scale) {
  const std::size_t header_bytes = exporting::nav_block_bytes(0, 0);
  if (block.size() < header_bytes) reject_damaged("it is too short to be a splashpack, a console level or a nav block");
  const Section regions{header_bytes, get<std::uint16_t>(block, 0), 84};
  const Section portals{regions.end(), get<std::uint16_t>(block, 2), 20};
  // A block that was cut from a pack or padded to a disc's sectors may have zeros after it.
  const auto is_zero = [](std::byte byte) { return byte == std::byte{0}; };
  if (portals.end() > block.size() || !std::ranges::all_of(block.subspan(portals.end()), is_zero)) {
    reject_damaged(fmt::format(
        "it is no splashpack or console level, and as a nav block of {} regions and {} portals it would have {} "
        "bytes, not {}",
        regions.count, portals.count, portals.end(), block.size()));
  }
  if (regions.count == 0) reject_damaged("the nav block has no regions");
  StoredFloor floor{.start = get<std::uint16_t>(block, 4), .info = {.gte_scale = gte_scale}};
  if (floor.start >= regions.count) {
    reject_damaged(fmt::format("the nav block is damaged: it starts in region {} of {}", floor.start, regions.count));
  }
  std::size_t claimed = 0;
  for (std::size_t index = 0; index < regions.count; ++index) {
    claimed += floor.regions.emplace_back(read_region(block, index, regions, portals, gte_scale)).portals.size();
    if (claimed > portals.count) {
      reject_damaged(fmt::format("the nav block is damaged: its regions have more than its {} portals", portals.count));
    }
  }
  return floor;
}

PsxScene mend(const StoredFloor& floor) { return Mender(floor).finish(); }

}  // namespace wend::playstation
