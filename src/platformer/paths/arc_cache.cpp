#include "platformer/paths/arc_cache.hpp"

#include <bit>
#include <cmath>

#include "platformer/paths/room.hpp"

namespace wend::platforms {

void ArcCache::use(const Rules& rules) {
  constexpr std::size_t max_shelves = 16;
  rules_ = rules;
  grounds_.use(rules.body);
  Key key{rules.body, rules.corner_cost, rules.disabled_links};
  for (std::uint64_t bits = map_.used_tags.bits(); bits != 0; bits &= bits - 1) {
    const int tag = std::countr_zero(bits);
    key.multipliers[tag] = rules.tariff.multiplier({static_cast<Tag>(tag)});
  }
  auto shelf = std::ranges::find(shelves_, key, &Shelf::key);
  if (shelf == shelves_.end()) {
    if (shelves_.size() < max_shelves) shelves_.emplace_back();
    shelf = std::ranges::min_element(shelves_, {}, &Shelf::last_use);
    shelf->key = key;
    shelf->blank = true;
  }
  shelf_ = &*shelf;
  shelf_->last_use = ++uses_;
  catch_up();
}

void ArcCache::catch_up() {
  const StopGraph& graph = map_.graph;
  Shelf& shelf = *shelf_;
  const bool unnoted_moves = shelf.ground_clock != map_.clock && span_of(rules_.body) > map_.least_reach;
  const bool afresh = shelf.blank || unnoted_moves;
  if (afresh) {
    shelf.entries.clear();
    shelf.arcs.clear();
  }
  grow_table(shelf.entries, graph.size());
  shelf.arcs.reserve(3 * shelf.entries.capacity());
  const auto forget = [&](std::uint32_t stop) {
    if (stop != none) shelf.entries[stop].current = false;
  };
  const auto forget_around = [&](std::uint32_t index) {
    const Stop& stop = graph.stop(index);
    forget(index);
    if (stop.surface == none) return;
    forget(stop.behind);
    forget(stop.ahead);
    for (std::uint32_t port = stop.first_port; port != none; port = graph.port(port).next) {
      for (std::uint32_t far = graph.port(port).sibling; far != port; far = graph.port(far).sibling) {
        forget(graph.port(far).stop);
      }
    }
  };
  if (!afresh) {
    graph.changes(shelf.stop_clock, [&](std::uint32_t stop, bool /*is_new*/) { forget_around(stop); });
    graph.stirred().visit(shelf.stir_clock, [&](std::uint32_t head) {
      if (graph.stop(head).surface == none) return;
      for (std::uint32_t stop = head; stop != none; stop = graph.stop(stop).ahead) forget_around(stop);
    });
  }
  shelf.blank = false;
  shelf.stop_clock = graph.clock();
  shelf.stir_clock = graph.stirred().clock();
  shelf.ground_clock = map_.clock;
}

bool ArcCache::is_wall(const Stop& stop) const {
  return !platformer::within_slope(map_.instance(stop.surface).direction(stop.segment),
                                   std::max(rules_.body.max_slope, steepest_slope));
}

bool ArcCache::dead_end(const Stop& stop) const {
  const StopGraph& graph = map_.graph;
  if (stop.behind != none && stop.ahead != none) return false;
  for (std::uint32_t index = stop.first_port; index != none; index = graph.port(index).next) {
    const Port& port = graph.port(index);
    if (port.link != none || !is_wall(graph.stop(graph.port(port.sibling).stop))) return false;
  }
  return true;
}

void ArcCache::blame_ground() {
  found_.obstacles |= Obstacle::size | Obstacle::slope;
  if (!rules_.tariff.closed.empty()) found_.obstacles |= Obstacle::closed_tag;
}

void ArcCache::list(std::uint32_t index, Entry& entry) {
  const StopGraph& graph = map_.graph;
  const Stop& stop = graph.stop(index);
  listed_.clear();
  const Ground ground = grounds_.of(stop.head);
  found_ = {.displaced = footing(ground, stop.offset) != stop.offset};
  for (const std::uint32_t to : {stop.ahead, stop.behind}) {
    if (to == none || dead_end(graph.stop(to))) continue;
    const double offset = graph.stop(to).offset;
    const double cost = cost_between(ground, rules_.tariff, stop.offset, offset);
    if (cost == impassable || footing(ground, offset) != offset) blame_ground();
    if (cost != impassable) listed_.push_back({cost * map_.instance(stop.surface).frame.scale, to});
  }
  const std::size_t walks = listed_.size();
  for (std::uint32_t port = stop.first_port; port != none; port = graph.port(port).next) list_ways(stop, port);
  found_.walks_only = listed_.size() == walks;
  entry.findings = found_;
  entry.current = true;
  const auto is_live = [&](std::uint32_t other) { return shelf_->entries[other].current; };
  shelf_->arcs.store(shelf_->entries, index, listed_, is_live, spare_);
}

bool ArcCache::link_admits(const MapLink& link, const Stop& entry) {
  const double width = link.shape.width * map_.instance(entry.surface).frame.scale;
  unsigned obstacles = 0;
  if (!link.given.enabled && !rules_.disabled_links) obstacles |= Obstacle::switched_off;
  if (rules_.tariff.closes(link.given.tags)) obstacles |= Obstacle::closed_tag;
  if (link.given.clearance < rules_.body.height || width < rules_.body.width) obstacles |= Obstacle::size;
  found_.obstacles |= obstacles;
  return obstacles == 0;
}

/// In a hollow that is sharper than a right angle, the body's head meets the other side before its feet do. It steps
/// across from there.
bool ArcCache::cuts_corner(const Stop& stop, double place, const Stop& other_end) {
  const Instance& instance = map_.instance(stop.surface);
  const DVec2 own = instance.direction(stop.segment);
  const DVec2 other = map_.instance(other_end.surface).direction(other_end.segment);
  const double way = place > stop.offset ? 1 : -1;
  const double sine = cross(other, own * way);
  if (glm::dot(own, other) >= 0 || sine <= 1e-6) return false;
  const double cotangent = -glm::dot(own, other) / sine;
  const double slack = platformer::join_distance(instance.data().settings) * (1 + cotangent);
  const double limit = (rules_.body.height * cotangent + rules_.body.width / 2) / instance.frame.scale + slack;
  const double shift = std::abs(place - stop.offset);
  return shift <= limit && grounds_.bare(stop, stop.offset + way * std::min(slack, shift), place);
}

/// Whether the body can enter or leave a link or a corner by this port.
bool ArcCache::serves(const Port& port, const Stop& other_end) {
  const Stop& stop = map_.graph.stop(port.stop);
  const Ground ground = grounds_.of(stop.head);
  const double place = footing(ground, stop.offset);
  const bool stands = cost_along(ground, rules_.tariff, place, place) != impassable;
  if (stands && place == stop.offset) return true;
  blame_ground();
  if (!stands) return false;
  if (port.link == none) return cuts_corner(stop, place, other_end);
  // While the body still covers the link's point, no wall can lie between them.
  const double shift = std::abs(place - stop.offset) - foot_slack;
  const double width = rules_.body.width / map_.instance(stop.surface).frame.scale;
  const double near_point = stop.offset + std::copysign(foot_slack, place - stop.offset);
  return shift <= width / 2 || (shift <= width && grounds_.bare(stop, near_point, place));
}

void ArcCache::list_ways(const Stop& stop, std::uint32_t entry) {
  const StopGraph& graph = map_.graph;
  const Port& port = graph.port(entry);
  const Link2* link = port.link != none ? &map_.links.at(port.link)->given : nullptr;
  if (link != nullptr && !link_admits(*map_.links.at(port.link), stop)) return;
  for (std::uint32_t exit = port.sibling; exit != entry; exit = graph.port(exit).sibling) {
    const Port& far = graph.port(exit);
    if (link != nullptr && link->one_way && far.point < port.point) continue;
    const Stop& end = graph.stop(far.stop);
    if (is_wall(end) || !serves(far, stop) || !serves(port, end)) continue;
    const double cost = link != nullptr ? map_.link_cost(*link, stop, end) * rules_.tariff.multiplier(link->tags)
                                        : port.turn * rules_.corner_cost;
    listed_.push_back({cost, far.stop, exit});
  }
}

}  // namespace wend::platforms
