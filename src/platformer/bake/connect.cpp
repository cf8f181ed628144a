#include "platformer/bake/connect.hpp"

#include <algorithm>
#include <tuple>

#include "platformer/bake/lattice.hpp"
#include "platformer/surface/clearance.hpp"
#include "wend/core/internal/trig.hpp"

namespace wend::platformer {
namespace {

using Segments = std::vector<SurfaceSegment>;

/// One segment's end and another's start. The better of two that compete comes first.
struct Meeting {
  bool one_way = false;
  double gap = 0;
  double right_turn = 0;  ///< Of several ways on, only the leftmost has the same open space beside it.
  std::uint32_t from = 0;
  std::uint32_t to = 0;

  [[nodiscard]] auto rank() const { return std::tuple(one_way, gap, right_turn, from, to); }
};

bool is_floor(const SurfaceSegment& segment) { return segment.direction().x > 0.49; }

std::vector<Meeting> find_meetings(const Segments& segments, const BoundsTree& tree, double reach) {
  std::vector<Meeting> meetings;
  meetings.reserve(segments.size());
  for (std::uint32_t from = 0; from < segments.size(); ++from) {
    const SurfaceSegment& a = segments[from];
    tree.visit(Bounds{a.to, a.to}.grown(reach), [&](std::uint32_t to) {
      const SurfaceSegment& b = segments[to];
      const double gap = glm::distance(a.to, b.from);
      if (to == from || gap > reach - touch_distance) return;
      meetings.push_back({a.one_way || b.one_way, gap <= 50 * touch_distance ? 0 : gap, 0, from, to});
    });
  }
  return meetings;
}

void join(Segments& segments, const Meeting& meeting) {
  SurfaceSegment& a = segments[meeting.from];
  SurfaceSegment& b = segments[meeting.to];
  // At a ledge, a one-way platform takes the place of the wall below it.
  const auto yields = [&](const SurfaceSegment& ground, std::uint32_t wall, double way_down) {
    return wall == no_segment || (meeting.one_way && is_floor(ground) && !segments[wall].one_way &&
                                  !is_floor(segments[wall]) && segments[wall].direction().y * way_down <= 0.5);
  };
  if (!yields(a, a.next, 1) || !yields(b, b.previous, -1)) return;
  if (a.next != no_segment) segments[a.next].previous = no_segment;
  if (b.previous != no_segment) segments[b.previous].next = no_segment;
  a.next = meeting.to;
  b.previous = meeting.from;
}

void join_ends(Segments& segments, const BoundsTree& tree, double reach) {
  std::vector<Meeting> meetings = find_meetings(segments, tree, reach);
  std::vector<std::uint32_t> leaving(segments.size());
  std::vector<std::uint32_t> arriving(segments.size());
  for (const Meeting& meeting : meetings) {
    ++leaving[meeting.from];
    ++arriving[meeting.to];
  }
  std::vector<Meeting> contested;
  for (Meeting& meeting : meetings) {
    if (leaving[meeting.from] == 1 && arriving[meeting.to] == 1) {
      join(segments, meeting);
      continue;
    }
    const DVec2 in = segments[meeting.from].direction();
    const DVec2 out = segments[meeting.to].direction();
    const double turn = internal::degrees_of({glm::dot(in, out), cross(in, out)});
    meeting.right_turn = turn > 179.99 ? 180 : -turn;  // Turning back is going round the tip of a chain.
    contested.push_back(meeting);
  }
  std::ranges::sort(contested, {}, &Meeting::rank);
  for (const Meeting& meeting : contested) join(segments, meeting);
}

std::vector<SurfaceJunction> find_junctions(const Segments& segments, const BoundsTree& tree, double reach) {
  std::vector<SurfaceJunction> junctions;
  for (std::uint32_t index = 0; index < segments.size(); ++index) {
    const SurfaceSegment& platform = segments[index];
    if (!platform.one_way) continue;
    for (const bool at_end : {false, true}) {
      const DVec2 tip = at_end ? platform.to : platform.from;
      const DVec2 outward = at_end ? platform.direction() : -platform.direction();
      tree.visit(Bounds{tip, tip}.grown(reach), [&](std::uint32_t other) {
        if (other == index || other == platform.next || other == platform.previous) return;
        const SurfaceSegment& segment = segments[other];
        const double share = nearest_share(segment.from, segment.to, tip);
        if (glm::distance(segment.from + (segment.to - segment.from) * share, tip) > reach - touch_distance) return;
        // Not the far side of a chain, nor a ceiling.
        if (!is_floor(segment) && (glm::dot(segment.normal(), outward) > 0 || segment.direction().x < -0.5)) return;
        junctions.push_back({index, at_end, other, share * segment.length()});
      });
    }
  }
  std::ranges::sort(junctions, {}, [](const SurfaceJunction& j) { return key_of(j); });
  return junctions;
}

/// Drops each set of connected segments that is shorter than `least`.
void drop_short(const SurfaceData& data, double least, std::vector<bool>& kept) {
  std::vector<std::uint32_t> parents(kept.size());
  for (std::uint32_t i = 0; i < parents.size(); ++i) parents[i] = i;
  const auto root = [&](std::uint32_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  const auto link = [&](std::uint32_t a, std::uint32_t b) {
    if (b == no_segment || !kept[a] || !kept[b]) return;
    const std::uint32_t top = root(a);
    parents[root(b)] = top;
  };
  for (std::uint32_t i = 0; i < parents.size(); ++i) link(i, data.segments[i].next);
  for (const SurfaceJunction& junction : data.junctions) link(junction.platform, junction.segment);
  std::vector<double> lengths(kept.size());
  for (std::uint32_t i = 0; i < parents.size(); ++i) lengths[root(i)] += data.segments[i].length();
  for (std::uint32_t i = 0; i < parents.size(); ++i) kept[i] = kept[i] && lengths[root(i)] >= least - touch_distance;
}

}  // namespace

void connect_segments(SurfaceData& data) {
  Segments& segments = data.segments;
  const SurfaceSettings& settings = data.settings;
  // Steep segments take part, so that the floors on the two sides of a thin wall are not connected.
  const BoundsTree tree = tree_of(segments);
  join_ends(segments, tree, join_distance(settings));
  data.junctions = find_junctions(segments, tree, join_distance(settings));

  std::vector<bool> kept(segments.size(), true);
  for (std::size_t i = 0; i < segments.size() && settings.max_slope < 180; ++i) {
    kept[i] = within_slope(segments[i].to - segments[i].from, settings.max_slope);
  }
  if (settings.min_segment_length > 0) drop_short(data, settings.min_segment_length, kept);

  std::vector<std::uint32_t> places(segments.size(), no_segment);
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    if (!kept[i]) continue;
    places[i] = count;
    segments[count++] = segments[i];
  }
  segments.resize(count);
  for (SurfaceSegment& segment : segments) {
    if (segment.next != no_segment) segment.next = places[segment.next];
    if (segment.previous != no_segment) segment.previous = places[segment.previous];
  }
  for (SurfaceJunction& junction : data.junctions) {
    junction.platform = places[junction.platform];
    junction.segment = places[junction.segment];
  }
  std::erase_if(data.junctions, [](const SurfaceJunction& j) { return std::max(j.platform, j.segment) == no_segment; });
}

}  // namespace wend::platformer
