// A* over regions and a funnel through their portals, both in slices.

#include "wend_format.hpp"
#include "wend_internal.hpp"

using namespace wend::console;

struct WendSearchNode {
  uint32_t cost;   // In whole units, from 1 at the start. `settled` once it is expanded.
  WendVec2 point;  // Where the way enters the region.
  uint16_t parent;
  uint16_t via;  // One of the parent's portals, or `first_link` more than a link.
};

namespace {

enum class Phase : int32_t { clear, weigh_links, expand, cross_links, retrace, pull };

constexpr uint32_t settled = 0;
constexpr uint32_t unreached = 0xFFFFFFFF;
constexpr uint32_t greatest_cost = 1 << 30;
constexpr uint32_t plain = 256;  // The multiplier of ground without tags.
constexpr int32_t first_link = 256;

// What each kind of work takes on MIPS I, in instructions, rounded up.
constexpr int32_t longest_piece = 2600;
constexpr int32_t price_of_node = 8;
constexpr int32_t price_of_region = 300;
constexpr int32_t price_of_way = 260;
constexpr int32_t price_of_tags = 400;
constexpr int32_t price_of_portal = 450;
constexpr int32_t price_of_place = 900;
constexpr int32_t nodes_a_piece = 64;

[[gnu::always_inline]] inline uint32_t lesser(uint32_t a, uint32_t b) { return a < b ? a : b; }

/// In whole units.
[[gnu::always_inline]] inline uint32_t distance(const WendVec2& a, const WendVec2& b) {
  return static_cast<uint32_t>(rough_length(a.x - b.x, a.z - b.z)) / WEND_UNIT;
}

[[gnu::always_inline]] inline uint32_t weigh(uint32_t length, uint32_t multiplier) {
  return shifted<8>(product(static_cast<int32_t>(length), static_cast<int32_t>(multiplier)));
}

/// The product of the tags' multipliers, each of which counts for at most `ceiling`.
[[gnu::noinline]] uint32_t multiplier_of(const uint16_t* costs, uint32_t tags, uint32_t ceiling = 0xFFFF) {
  uint32_t multiplier = plain;
  for (; costs != nullptr && tags != 0; tags >>= 1, ++costs) {
    if ((tags & 1) != 0 && *costs != 0) multiplier = lesser(multiplier * lesser(*costs, ceiling) / plain, 0xFFFF);
  }
  return multiplier;
}

void begin(WendSearch& search, Phase phase) {
  search.phase = static_cast<int32_t>(phase);
  search.cursor = 0;
}

// The queue is a binary heap from index 1. A key is an estimate of the whole cost over a region's number, so ties are
// broken the same way everywhere. A region that is reached more cheaply is queued again, at most once for each way in.

[[gnu::always_inline]] inline void push(WendSearch& search, uint32_t estimate, uint32_t region) {
  const uint32_t key = lesser(estimate, unreached >> search.region_bits) << search.region_bits | region;
  uint32_t* queue = search.queue;
  uint32_t at = ++search.queued;
  // The zero at index 0 ends the climb.
  for (; queue[at / 2] > key; at /= 2) queue[at] = queue[at / 2];
  queue[at] = key;
}

int32_t pop(WendSearch& search) {
  uint32_t* queue = search.queue;
  const uint32_t first = queue[1];
  const uint32_t count = --search.queued;
  const uint32_t last = queue[count + 1];
  uint32_t* hole = queue + 1;
  // `last` still lies past the end, where it stands in for a missing second child.
  for (uint32_t child = 2; child <= count; child *= 2) {
    child += queue[child + 1] < queue[child] ? 1 : 0;
    if (last <= queue[child]) break;
    *hole = queue[child];
    hole = queue + child;
  }
  *hole = last;
  return static_cast<int32_t>(first & ((1U << search.region_bits) - 1));
}

/// Offers a way into a region from the current one.
[[gnu::noinline]] void reach(WendSearch& search, int32_t region, const WendVec2& point, uint32_t cost, int32_t via) {
  WendSearchNode& node = search.nodes[region];
  if (cost >= node.cost) return;
  const uint32_t left = distance(point, ground(search.request.to.position));
  uint32_t estimate = 0;
  if (region == search.request.to.region) {
    cost += weigh(left, multiplier_of(search.request.tag_costs, wend_tags(search.level, region)));
    if (cost >= node.cost) return;
  } else {
    estimate = weigh(lesser(left, search.estimate_limit), search.least_multiplier);
  }
  if (left < search.nearest_distance) {
    search.nearest_distance = left;
    search.nearest = region;
  }
  node.cost = lesser(cost, greatest_cost);
  node.point = point;
  node.parent = static_cast<uint16_t>(search.current);
  node.via = static_cast<uint16_t>(via);
  push(search, cost + estimate, region);
}

int32_t clear(WendSearch& search) {
  const int32_t end = least(search.cursor + nodes_a_piece, search.level->region_count);
  for (WendSearchNode* node = search.nodes + search.cursor; node != search.nodes + end; ++node) node->cost = unreached;
  search.cursor = end;
  if (end == search.level->region_count) begin(search, Phase::weigh_links);
  return nodes_a_piece * price_of_node;
}

/// A way through a shortcut costs at least the last one and the rest of the line, which caps the estimate.
int32_t weigh_link(WendSearch& search) {
  const WendLevel& level = *search.level;
  if (search.cursor == level.link_count) {
    begin(search, Phase::expand);
    search.least_multiplier = multiplier_of(search.request.tag_costs, unreached, plain);
    reach(search, search.current, ground(search.request.from.position), 1, 0);
    return price_of_way + 3 * price_of_tags;
  }
  const FileLink& link = file_link(level, search.cursor++);
  if ((link.cost & shortcut_flag) != 0) {
    const WendVec2 end = unpack(level, link.points[1]);
    const uint32_t rest =
        (magnitude(end.x - search.request.to.position.x) | magnitude(end.z - search.request.to.position.z)) /
        (2 * WEND_UNIT);
    search.estimate_limit = lesser(search.estimate_limit, (link.cost & link_cost_mask) + rest);
  }
  return price_of_way;
}

/// The first link that leaves the current region or a later one.
int32_t find_links(const WendSearch& search) {
  int32_t low = 0;
  for (int32_t high = search.level->link_count; low < high;) {
    const int32_t middle = (low + high) >> 1;
    if (file_link(*search.level, middle).regions[0] < search.current) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

int32_t expand(WendSearch& search) {
  const WendLevel& level = *search.level;
  const bool exhausted = search.queued == 0;
  const int32_t region = exhausted ? search.nearest : pop(search);
  search.current = region;
  if (exhausted || region == search.request.to.region) {
    search.nearest = region;
    begin(search, Phase::retrace);
    return price_of_region;
  }
  WendSearchNode& node = search.nodes[region];
  const uint32_t cost = node.cost;
  int32_t price = price_of_region;
  if (cost == settled) return price;
  node.cost = settled;

  // Most portals lead back to settled regions, which is told from their numbers alone.
  uint32_t multiplier = plain;
  const uint16_t* neighbor = nullptr;
  int32_t count = 0;
  int stride = 1;
  int shift = neighbor_shift;
  if (level.header != nullptr) {
    const FileRegion& record = file_region(level, region);
    neighbor = level.words + record.first_word + record.corner_count();
    count = record.portal_count();
    if (const uint32_t tags = level.zones[record.zone]; tags != 0) {
      multiplier = multiplier_of(search.request.tag_costs, tags);
      price += price_of_tags;
    }
    if (record.has_links()) {
      search.phase = static_cast<int32_t>(Phase::cross_links);
      search.cursor = find_links(search);
      search.current_cost = cost;
      search.current_multiplier = multiplier;
      price += price_of_way;
    }
  } else {
    const BlockRegion& record = block_region(level, region);
    count = record.portal_count;
    if (count > 0) neighbor = &block_portal(level, record.first_portal).neighbor;
    stride = sizeof(BlockPortal) / sizeof(uint16_t);
    shift = 0;
  }
  for (int32_t index = 0; index < count; ++index) {
    const int32_t next = neighbor[index * stride] >> shift;
    if (search.nodes[next].cost == settled) continue;
    price += price_of_way;
    if (search.blocked_tags != 0 && !may_enter(level, search.blocked_tags, region, next)) continue;
    WendPortal portal;
    wend_portal(&level, region, index, &portal);
    const WendVec2 middle{(portal.a.x + portal.b.x) >> 1, (portal.a.z + portal.b.z) >> 1};
    reach(search, next, middle, cost + weigh(distance(node.point, middle), multiplier), index);
  }
  return price;
}

int32_t cross_link(WendSearch& search) {
  const WendLevel& level = *search.level;
  const int32_t index = search.cursor++;
  if (index == level.link_count || file_link(level, index).regions[0] != search.current) {
    begin(search, Phase::expand);
    return price_of_way;
  }
  const FileLink& link = file_link(level, index);
  const uint32_t tags = level.zones[link.zone];
  if ((tags & search.blocked_tags) == 0 && may_enter(level, search.blocked_tags, search.current, link.regions[1]) &&
      (link.clearance == any_clearance || search.request.height <= link.clearance * WEND_UNIT)) {
    const uint32_t walk = distance(search.nodes[search.current].point, unpack(level, link.points[0]));
    const uint32_t cost = search.current_cost + weigh(walk, search.current_multiplier) +
                          weigh(link.cost & link_cost_mask, multiplier_of(search.request.tag_costs, tags));
    reach(search, link.regions[1], unpack(level, link.points[1]), cost, first_link + index);
  }
  return 2 * price_of_way + price_of_tags;
}

/// Adds a point, or replaces the last if it has not moved. The funnel begins anew there, before entry `at`.
[[gnu::noinline]] void add_point(WendSearch& search, const WendPlace& place, int32_t link, int32_t at) {
  const WendVec2 point = ground(place.position);
  if (search.point_count == 0 || link != WEND_NONE || !same(point, search.apex)) {
    if (search.point_count == search.request.capacity) {
      search.status = WEND_PATH_TRUNCATED;
      return;
    }
    search.request.points[search.point_count++].link = link;
  }
  copy(place, search.request.points[search.point_count - 1].place);
  search.apex = search.sides[0].point = search.sides[1].point = point;
  search.cursor = at;
}

/// Lists the regions from the last back to the first, in the queue, which the search no longer needs.
int32_t retrace(WendSearch& search) {
  search.queue[search.cursor] = search.current;
  if (search.current == search.request.from.region) {
    search.phase = static_cast<int32_t>(Phase::pull);
    add_point(search, search.request.from, WEND_NONE, search.cursor);
    return price_of_way;
  }
  search.current = search.nodes[search.current].parent;
  ++search.cursor;
  return 8 * price_of_node;
}

/// Takes the funnel through one more portal, or to a link or the end. See Lee and Preparata, "Euclidean shortest paths
/// in the presence of rectilinear barriers"; in place of their chains, it looks at the portals past a corner again.
int32_t pull(WendSearch& search) {
  const WendLevel& level = *search.level;
  const int32_t at = search.cursor - 1;
  const int32_t via = at < 0 ? WEND_NONE : search.nodes[search.queue[at]].via;
  const bool is_portal = at >= 0 && via < first_link;
  WendPortal portal;
  WendLink link;
  if (is_portal) {
    wend_portal(&level, static_cast<int32_t>(search.queue[at + 1]), via, &portal);
  } else {
    if (at < 0) {
      place_within(level, search.nearest, ground(search.request.to.position), link.from);
    } else {
      wend_link(&level, via - first_link, &link);
    }
    portal.a = portal.b = ground(link.from.position);
  }

  // Side 0 is the right. A side only ever turns inward; once it crosses the other, that one's end is a corner.
  for (int hand = 0; hand < 2; ++hand) {
    auto& own = search.sides[hand];
    auto& other = search.sides[1 - hand];
    const WendVec2& end = hand == 0 ? portal.a : portal.b;
    if (!same(end, own.point)) {
      if (side(search.apex, hand == 0 ? own.point : end, hand == 0 ? end : own.point) < 0) continue;
      if (side(search.apex, hand == 0 ? other.point : end, hand == 0 ? end : other.point) > 0) {
        WendPlace corner;
        place_on(level, static_cast<int32_t>(search.queue[other.at]), other.point, corner);
        add_point(search, corner, WEND_NONE, other.at);
        return is_portal ? price_of_portal + price_of_way : 2 * price_of_place;
      }
      own.point = end;
    } else if (is_portal && same(end, search.apex)) {
      // The way goes on round the corner. A follower needs the region in which it leaves.
      place_on(level, portal.neighbor, end, search.request.points[search.point_count - 1].place);
    }
    own.at = at;
  }
  search.cursor = at;
  if (is_portal) return price_of_portal;

  add_point(search, link.from, WEND_NONE, at);
  if (at >= 0) {
    add_point(search, link.to, via - first_link, at);
  } else if (search.status == WEND_PATH_SEARCHING) {
    search.status = search.nearest == search.request.to.region ? WEND_PATH_COMPLETE : WEND_PATH_PARTIAL;
  }
  return 2 * price_of_place;
}

}  // namespace

void wend_search_start(WendSearch* search, const WendScene* scene, void* scratch, uint32_t scratch_size) {
  const WendLevel& level = *scene->level;
  const WendPathRequest& request = search->request;
  const auto regions = static_cast<uint32_t>(level.region_count);
  search->point_count = 0;
  search->status = WEND_PATH_INVALID;
  if (static_cast<uint32_t>(request.from.region) >= regions || static_cast<uint32_t>(request.to.region) >= regions ||
      request.capacity < 3 || reinterpret_cast<uintptr_t>(scratch) % 4 != 0 ||
      scratch_size < WEND_SEARCH_BYTES(regions, level.portal_count, level.link_count)) {
    return;
  }
  search->status = WEND_PATH_SEARCHING;
  search->level = &level;
  search->nodes = static_cast<WendSearchNode*>(scratch);
  search->queue = reinterpret_cast<uint32_t*>(search->nodes + regions);
  search->queue[0] = 0;
  search->queued = 0;
  search->blocked_tags = scene->blocked_tags;
  search->estimate_limit = search->nearest_distance = unreached;
  search->current = request.from.region;
  for (search->region_bits = 0; (regions - 1) >> search->region_bits != 0;) ++search->region_bits;
  begin(*search, Phase::clear);
}

WendPathStatus wend_search_run(WendSearch* search, int32_t instructions) {
  static constexpr int32_t (*phases[])(WendSearch&) = {clear, weigh_link, expand, cross_link, retrace, pull};
  while (search->status == WEND_PATH_SEARCHING) {
    instructions = most(instructions, 0) - phases[search->phase](*search);
    if (instructions < longest_piece) break;
  }
  return search->status;
}
