#include "platformer/paths/arc_cache.hpp"

#include <bit>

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
    shelf->revision = 0;
  }
  shelf_ = &*shelf;
  shelf_->last_use = ++uses_;
  catch_up();
}

void ArcCache::catch_up() {
  const StopGraph& graph = map_.graph;
  Shelf& shelf = *shelf_;
  const bool unnoted_moves = shelf.ground_clock != map_.clock && span_of(rules_.body) > map_.least_reach;
  const bool afresh = shelf.revision != map_.revision || unnoted_moves;
  if (afresh) {
    shelf.entries.clear();
    shelf.arcs.clear();
  }
  shelf.entries.resize(graph.size());
  shelf.arcs.reserve(std::bit_ceil(2 * shelf.entries.size()));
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
      for (std::uint32_t stop = head; stop != none; stop = graph.stop(stop).ahead) forget_around(stop);
    });
  }
  shelf.revision = map_.revision;
  shelf.stop_clock = graph.clock();
  shelf.stir_clock = graph.stirred().clock();
  shelf.ground_clock = map_.clock;
}

bool ArcCache::dead_end(const Stop& stop) const {
  const StopGraph& graph = map_.graph;
  if (stop.behind != none && stop.ahead != none) return false;
  for (std::uint32_t index = stop.first_port; index != none; index = graph.port(index).next) {
    const Port& port = graph.port(index);
    if (port.link != none) return false;
    const Stop& far = graph.stop(graph.port(port.sibling).stop);
    if (platformer::within_slope(map_.instance(far.surface).direction(far.segment), rules_.body.max_slope))
      return false;
  }
  return true;
}

void ArcCache::list(std::uint32_t index, Entry& entry) {
  const StopGraph& graph = map_.graph;
  const Stop& stop = graph.stop(index);
  listed_.clear();
  for (std::uint32_t port = stop.first_port; port != none; port = graph.port(port).next) list_ways(stop, port);
  entry.dead_ends = 0;
  for (const std::uint32_t to : {stop.behind, stop.ahead}) {
    if (to == none) continue;
    const double cost = cost_along(grounds_.of(stop.head), rules_.tariff, stop.offset, graph.stop(to).offset);
    if (cost == impassable) continue;
    const bool dead = dead_end(graph.stop(to));
    listed_.insert(dead ? listed_.end() : listed_.begin(), {cost * map_.instance(stop.surface).frame.scale, to});
    if (dead) ++entry.dead_ends;
  }
  entry.count = static_cast<std::uint32_t>(listed_.size());
  entry.current = true;
  if (entry.count > entry.room) {
    entry.room = std::max(entry.count, 2 * entry.room);
    entry.first = static_cast<std::uint32_t>(shelf_->arcs.size());
    shelf_->arcs.resize(shelf_->arcs.size() + entry.room);
  }
  std::ranges::copy(listed_, shelf_->arcs.begin() + entry.first);
}

void ArcCache::list_ways(const Stop& stop, std::uint32_t entry) {
  const StopGraph& graph = map_.graph;
  const Port& port = graph.port(entry);
  const Link2* link = port.link != none ? &map_.links.at(port.link)->given : nullptr;
  if (link != nullptr && (link->clearance < rules_.body.height || !(link->enabled || rules_.disabled_links))) return;
  const double multiplier = link != nullptr ? rules_.tariff.multiplier(link->tags) : 1;
  if (multiplier == impassable) return;
  for (std::uint32_t exit = port.sibling; exit != entry; exit = graph.port(exit).sibling) {
    const Port& far = graph.port(exit);
    if (link != nullptr && link->one_way && far.point < port.point) continue;
    const Stop& end = graph.stop(far.stop);
    if (cost_along(grounds_.of(end.head), rules_.tariff, end.offset, end.offset) == impassable) continue;
    const double cost =
        link != nullptr ? map_.link_cost(*link, stop, end) * multiplier : port.turn * rules_.corner_cost;
    listed_.push_back({cost, far.stop, exit});
  }
}

}  // namespace wend::platforms
