// A* over regions and a funnel through their portals, both in slices.

#include "format.hpp"
#include "internal.hpp"

using namespace wend::console;

struct WendSearchNode {
  union {
    uint32_t cost;  // In whole units, from 1 at the start. `settled` once it is expanded.
    int32_t next;   // Once the way is found: the region that follows.
  };
  WendVec2 point;    // Where the way enters the region.
  WendVec2 gate[2];  // The portal that it comes through, or the start of the link twice.
  int16_t parent;
  uint16_t via;  // A link, `by_portal` or `at_end`.
};

namespace {

using Node = WendSearchNode;

enum Phase { clearing, expanding, linking, retracing, pulling };

constexpr uint32_t settled = 0;
constexpr uint32_t unreached = 0x80000000;  // No way costs more, so a sum cannot wrap.
constexpr uint32_t all_bits = 0xFFFFFFFF;
constexpr uint32_t plain = 256;  // The multiplier of ground without tags.
constexpr uint32_t greatest_multiplier = 128 * plain;
constexpr uint16_t by_portal = 0xFFFF;
constexpr uint16_t at_end = 0xFFFE;

// What each kind of work takes on MIPS I, in instructions, rounded up. A piece of work begins only if the budget
// covers the longest.
constexpr int32_t longest_piece = 2400;
constexpr int32_t price_of_node = 20;
constexpr int32_t price_of_region = 160;
constexpr int32_t price_of_way = 300;
constexpr int32_t price_of_tags = 400;
constexpr int32_t price_of_gate = 150;
constexpr int32_t price_of_place = 900;

[[gnu::always_inline]] inline uint32_t lesser(uint32_t a, uint32_t b) { return a < b ? a : b; }

/// In whole units, to within 7%.
[[gnu::always_inline]] inline uint32_t distance(int32_t dx, int32_t dz) {
  const uint32_t x = magnitude(dx);
  const uint32_t z = magnitude(dz);
  const uint32_t shorter = lesser(x, z);
  return (x + z - shorter / 2 - shorter / 8) / WEND_UNIT;
}

/// Only Wend's format has tags, and its longest length times `greatest_multiplier` fits a word.
[[gnu::always_inline]] inline uint32_t weigh(uint32_t length, uint32_t multiplier) {
  return length * multiplier / plain;
}

/// The product of the tags' multipliers, each of which counts for at most `ceiling`.
[[gnu::noinline]] uint32_t multiplier_of(const WendSearch& search, uint32_t tags,
                                         uint32_t ceiling = greatest_multiplier) {
  uint32_t multiplier = plain;
  for (const uint16_t* cost = search.request.tag_costs; cost != nullptr && tags != 0; tags >>= 1, ++cost) {
    if ((tags & 1) != 0 && *cost != 0) multiplier = lesser(weigh(multiplier, lesser(*cost, ceiling)), ceiling);
  }
  return multiplier;
}

// The queue is a binary heap from index 1. A key is an estimate of the whole cost over a region's number, so ties are
// broken the same way everywhere. A region that is reached more cheaply is queued again, at most once for each way in.

[[gnu::always_inline]] inline void push(WendSearch& search, uint32_t estimate, uint32_t region) {
  const uint32_t key = lesser(estimate, all_bits >> search.region_bits) << search.region_bits | region;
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

/// Offers a way from the current region through the middle of `gate`, and for a link on to its end.
[[gnu::noinline]] void reach(WendSearch& search, const WendPortal& gate, uint32_t via, const WendVec2* link_end) {
  const int32_t region = gate.neighbor;
  Node& node = search.nodes[region];
  WendVec2 point{(gate.a.x + gate.b.x) >> 1, (gate.a.z + gate.b.z) >> 1};
  const WendVec2& from = search.apex;
  uint32_t cost = search.cost + weigh(distance(point.x - from.x, point.z - from.z), search.multiplier);
  if (link_end != nullptr) {
    point = *link_end;
    cost += search.link_cost;
  }
  const uint32_t left = distance(point.x - search.request.to.position.x, point.z - search.request.to.position.z);
  const bool is_goal = region == search.request.to.region;
  const uint32_t estimate = cost + weigh(left, is_goal ? search.goal_multiplier : search.least_multiplier);
  if (is_goal) cost = estimate;
  if (cost >= node.cost) return;
  if (left < search.nearest_distance) {
    search.nearest_distance = left;
    search.nearest = region;
  }
  node.cost = cost;
  node.point = point;
  node.gate[0] = gate.a;
  node.gate[1] = gate.b;
  node.parent = static_cast<int16_t>(search.current);
  node.via = static_cast<uint16_t>(via);
  // Nothing lies past a dead end, and a passage has only one way on, so neither need wait its turn.
  const WendLevel& level = *search.level;
  if (!is_goal && via == by_portal && level.header != nullptr) {
    const FileRegion& record = file_region(level, region);
    if (record.has_only_portals(1)) return;
    if (record.has_only_portals(2) && search.passage == WEND_NONE) {
      search.passage = region;
      return;
    }
  }
  push(search, estimate, region);
}

/// Forgets the last search, and then queues the start.
void clear(WendSearch& search) {
  const int32_t end = least(search.cursor + 64, search.level->region_count);
  for (Node* node = search.nodes + search.cursor; node != search.nodes + end; ++node) node->cost = unreached;
  search.cursor = end;
  search.budget -= price_of_tags;
  if (end < search.level->region_count) return;
  search.apex = ground(search.request.from.position);
  reach(search, {search.apex, search.apex, search.current}, at_end, nullptr);
  search.phase = expanding;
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

void expand(WendSearch& search) {
  const WendLevel& level = *search.level;
  search.budget -= price_of_region;
  int32_t region = search.passage;
  search.passage = WEND_NONE;
  if (region == WEND_NONE) {
    const bool exhausted = search.queued == 0;
    region = exhausted ? search.nearest : pop(search);
    if (exhausted || region == search.request.to.region) {
      search.current = search.nearest = region;
      search.cursor = search.request.from.region;
      search.phase = retracing;
      return;
    }
  }
  search.current = region;
  search.cost = search.nodes[region].cost;
  if (search.cost == settled) return;
  search.nodes[region].cost = settled;
  search.apex = search.nodes[region].point;

  search.multiplier = plain;
  const uint16_t* portal_words = nullptr;
  int32_t count = 0;
  if (level.header != nullptr) {
    const FileRegion& record = file_region(level, region);
    portal_words = section(level, words) + record.first_word + record.corner_count();
    count = record.portal_count();
    if (record.zone != 0) {
      search.multiplier = multiplier_of(search, wend_tags(&level, region));
      search.budget -= price_of_tags;
    }
    if (record.has_links()) {
      search.phase = linking;
      search.cursor = find_links(search);
    }
  } else {
    count = block_region(level, region).portal_count;
  }
  for (--count; count >= 0; --count) {
    // Half of all portals lead back, which Wend's format tells at a glance.
    if (portal_words != nullptr && search.nodes[portal_words[count] >> neighbor_shift].cost == settled) continue;
    search.budget -= price_of_way;
    WendPortal portal;
    wend_portal(&level, region, count, &portal);
    if (search.blocked_tags == 0 || may_enter(level, search.blocked_tags, region, portal.neighbor)) {
      reach(search, portal, by_portal, nullptr);
    }
  }
}

void try_link(WendSearch& search) {
  const WendLevel& level = *search.level;
  const int32_t index = search.cursor++;
  const FileLink* link = section<FileLink>(level, links) + index;
  search.budget -= price_of_way + price_of_tags;
  if (index == level.link_count || link->regions[0] != search.current) {
    search.phase = expanding;
    return;
  }
  const uint32_t tags = zone_tags(level, link->zone);
  if ((tags & search.blocked_tags) != 0 || search.request.height > link->clearance * WEND_UNIT ||
      !may_enter(level, search.blocked_tags, search.current, link->regions[1])) {
    return;
  }
  WendPortal gate;
  unpack(level, link->points[0], gate.a);
  gate.b = gate.a;
  gate.neighbor = link->regions[1];
  WendVec2 end;
  unpack(level, link->points[1], end);
  search.link_cost = weigh(link->cost & link_cost_mask, multiplier_of(search, tags));
  reach(search, gate, index, &end);
}

void finish(WendSearch& search, WendSearchStatus status) {
  search.status = status;
  search.budget = -1;
}

/// Adds a point, or moves the last into another region. The funnel begins anew there.
[[gnu::noinline]] void add_point(WendSearch& search, int32_t region, const WendVec2& point, int32_t link) {
  search.budget -= price_of_gate;
  if (search.point_count == 0 || link != WEND_NONE || !same(point, search.apex)) {
    if (search.point_count == search.request.capacity) {
      finish(search, WEND_SEARCH_TRUNCATED);
      return;
    }
    search.request.points[search.point_count++].link = link;
  }
  place_on(*search.level, region, point, search.request.points[search.point_count - 1].place);
  search.apex = point;
  search.sides[0].offset = search.sides[1].offset = {0, 0};
  search.current = region;
}

/// Chains the regions forward. The last leads on to the first one's node, which holds the end as its gate.
void retrace(WendSearch& search) {
  const WendPathRequest& request = search.request;
  int32_t region = search.current;
  int32_t next = search.cursor;
  for (; region != request.from.region; region = search.nodes[next].parent) {
    if (search.budget < 0) {
      search.current = region;
      search.cursor = next;
      return;
    }
    search.budget -= price_of_node;
    search.nodes[region].next = next;
    next = region;
  }
  Node& node = search.nodes[region];
  node.next = next;
  WendPlace end;
  place_within(*search.level, search.nearest, ground(request.to.position), end);
  node.gate[0] = node.gate[1] = ground(end.position);
  add_point(search, region, node.point, WEND_NONE);
  search.budget -= price_of_place;
  search.phase = pulling;
}

/// Takes the funnel through one more gate. See Lee and Preparata, "Euclidean shortest paths in the presence of
/// rectilinear barriers"; in place of their chains, it looks at the gates past a corner again.
void pull(WendSearch& search) {
  search.budget -= price_of_gate;
  const int32_t region = search.nodes[search.current].next;
  const Node& node = search.nodes[region];
  // The right side, then the left. A side only turns inward, and once it crosses the other, that one ends at a corner.
  WendSearch::WendFunnelSide* own = search.sides;
  const WendVec2* end = node.gate;
  for (int32_t hand = 1; hand >= -1; hand -= 2, ++own, ++end) {
    const WendVec2 offset{end->x - search.apex.x, end->z - search.apex.z};
    const WendVec2 turned = hand > 0 ? offset : WendVec2{-offset.x, -offset.z};
    if (product(own->offset.x, turned.z) < product(own->offset.z, turned.x)) continue;
    const auto& other = own[hand];
    const bool crosses = product(other.offset.x, turned.z) > product(other.offset.z, turned.x);
    // Where the way goes on round a corner, a follower needs the region in which it leaves.
    if (crosses || ((offset.x | offset.z) == 0 && node.via == by_portal)) {
      add_point(search, crosses ? other.region : region,
                crosses ? search.nodes[other.region].gate[hand > 0 ? 1 : 0] : *end, WEND_NONE);
      return;
    }
    own->offset = offset;
    own->region = region;
  }
  if (node.via == by_portal) {
    search.current = region;
    return;
  }
  add_point(search, search.current, node.gate[0], WEND_NONE);
  if (node.via != at_end) {
    add_point(search, region, node.point, node.via);
  } else if (search.status == WEND_SEARCH_RUNNING) {
    finish(search, search.nearest == search.request.to.region ? WEND_SEARCH_COMPLETE : WEND_SEARCH_PARTIAL);
  }
}

}  // namespace

void wend_search_start(WendSearch* search, const WendScene* scene, void* scratch, uint32_t scratch_size) {
  const WendLevel& level = *scene->level;
  const WendPathRequest& request = search->request;
  const auto count = static_cast<uint32_t>(level.region_count);
  search->point_count = 0;
  search->status = WEND_SEARCH_INVALID;
  if (static_cast<uint32_t>(request.from.region) >= count || static_cast<uint32_t>(request.to.region) >= count ||
      request.capacity < 3 || reinterpret_cast<uintptr_t>(scratch) % 4 != 0 ||
      scratch_size < WEND_SEARCH_BYTES(count, level.portal_count, level.link_count)) {
    return;
  }
  search->status = WEND_SEARCH_RUNNING;
  search->phase = clearing;
  search->cursor = 0;
  search->level = &level;
  search->nodes = static_cast<Node*>(scratch);
  search->queue = reinterpret_cast<uint32_t*>(search->nodes + count);
  search->queue[0] = 0;
  search->blocked_tags = scene->blocked_tags;
  search->current = request.from.region;
  search->nearest_distance = unreached;
  search->passage = WEND_NONE;
  search->cost = 1;
  search->multiplier = search->queued = 0;
  for (search->region_bits = 0; (count - 1) >> search->region_bits != 0;) ++search->region_bits;
  // Where a link costs less than its length, the distance to the goal is no guide.
  const bool guided = level.header == nullptr || (level.header->flags & has_shortcuts) == 0;
  search->least_multiplier = guided ? multiplier_of(*search, all_bits, plain) : 0;
  search->goal_multiplier = multiplier_of(*search, wend_tags(&level, request.to.region));
}

WendSearchStatus wend_search_run(WendSearch* search, int32_t instructions) {
  search->budget = search->status == WEND_SEARCH_RUNNING ? most(instructions, longest_piece) - longest_piece : -1;
  while (search->budget >= 0) {
    if (search->phase == expanding) {
      expand(*search);
    } else if (search->phase == pulling) {
      pull(*search);
    } else if (search->phase == retracing) {
      retrace(*search);
    } else if (search->phase == linking) {
      try_link(*search);
    } else {
      clear(*search);
    }
  }
  return search->status;
}
