#include "platformer/paths/landmarks.hpp"

#include <limits>
#include <utility>

#include "platformer/paths/room.hpp"

namespace wend::platforms {

std::int16_t Landmarks::mark(std::size_t lane, double distance) const {
  const auto units = static_cast<std::int16_t>(std::clamp<double>(distance / unit_, 0, top_mark));
  return lane % 2 == 0 ? units : static_cast<std::int16_t>(top_mark - units);
}

void Landmarks::aim(Marks& goal, std::uint32_t stop, double distance) const {
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    goal[lane] = std::min(goal[lane], mark(lane, distances_[lane][stop] + (lane % 2 == 0 ? distance : -distance)));
  }
}

/// Calls `visit(to, cost, leads_there, leads_back)` for each neighbour of a stop on walkable ground.
template <class Visit>
void Landmarks::for_each_way(std::uint32_t from, const Visit& visit) const {
  const StopGraph& graph = map_.graph;
  const Stop& stop = graph.stop(from);
  const Instance& instance = map_.instance(stop.surface);
  for (const std::uint32_t to : {stop.behind, stop.ahead}) {
    if (to != none) visit(to, std::abs(graph.stop(to).offset - stop.offset) * instance.frame.scale, true, true);
  }
  for (std::uint32_t at = stop.first_port; at != none; at = graph.port(at).next) {
    const Port& port = graph.port(at);
    const Link2* link = port.link != none ? &map_.links.at(port.link)->given : nullptr;
    if (link != nullptr && link->tags.overlaps(kind_.forbidden)) continue;
    for (std::uint32_t other = port.sibling; other != at; other = graph.port(other).sibling) {
      const Port& exit = graph.port(other);
      if (walkable_[exit.stop] == 0) continue;
      const Stop& end = graph.stop(exit.stop);
      if (link == nullptr) {
        visit(exit.stop, 0, true, true);
        continue;
      }
      const bool stretches =
          !link->cost && end.surface != stop.surface && (instance.has_moved || map_.instance(end.surface).has_moved);
      visit(exit.stop, stretches ? 0 : map_.link_cost(*link, stop, end), !link->one_way || port.point < exit.point,
            !link->one_way || port.point > exit.point);
    }
  }
}

bool Landmarks::prepare(std::uint32_t start, std::size_t budget) {
  catch_up();
  for (budget = std::min(budget, credit_); budget > 0; --budget, --credit_) {
    if (!open_.empty()) {
      spread();
    } else if (next_lane_ < lanes) {
      choose_next();
    } else if (known_[start] == 0) {
      // Ground that no landmark reaches gets landmarks of its own, in the same lanes.
      for (const std::uint32_t stop : region_) in_region_[stop] = 0;
      region_.clear();
      next_lane_ = 1;
      lower(start, 0, 0);
    } else {
      break;
    }
  }
  return open_.empty();
}

void Landmarks::complete() {
  catch_up();
  for (std::uint32_t stop = 0; stop < map_.graph.size(); ++stop) {
    credit_ = std::numeric_limits<std::size_t>::max();
    if (walkable_[stop] != 0) prepare(stop, credit_);
  }
  credit_ = 0;
  earn(lanes * marks_.size());
}

void Landmarks::earn(std::size_t expansions) {
  credit_ = std::min(credit_ + 4 * expansions + 256, 2 * lanes * marks_.size() + 256);
}

void Landmarks::forget(std::uint32_t stop) {
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    distances_[lane][stop] = infinity;
    marks_[stop][lane] = lane % 2 == 0 ? top_mark : std::int16_t{0};
  }
  known_[stop] = 0;
}

void Landmarks::grow(std::size_t stops) {
  for (std::vector<double>& lane : distances_) grow_table(lane, stops);
  grow_table(marks_, stops);
  grow_table(walkable_, stops);
  grow_table(known_, stops);
  grow_table(in_region_, stops);
  region_.reserve(marks_.capacity());
  backlog_room_ = std::max(backlog_room_, 4 * marks_.capacity());
  open_.reserve(backlog_room_);
}

void Landmarks::start_afresh() {
  outgrown_at_ = map_.growth + map_.graph.size() / 4 + 1;
  for (std::uint32_t stop = 0; stop < map_.graph.size(); ++stop) forget(stop);
  open_.clear();
  backlog_ = 0;
  next_lane_ = lanes;
}

void Landmarks::catch_up() {
  const StopGraph& graph = map_.graph;
  if (marks_.size() < graph.size()) grow(graph.size());
  const std::uint64_t since = std::exchange(seen_, graph.clock());
  graph.changes(since, [&](std::uint32_t index, bool /*is_new*/) {
    const Stop& stop = graph.stop(index);
    const Instance* on = stop.surface != none ? &map_.instance(stop.surface) : nullptr;
    const bool walkable =
        on != nullptr && (on->has_turned || platformer::within_slope(on->direction(stop.segment), kind_.max_slope));
    walkable_[index] = walkable ? 1 : 0;
  });
  // With so much new, the landmarks may no longer lie at the map's edges.
  if (map_.growth >= outgrown_at_) return start_afresh();
  graph.changes(since, [&](std::uint32_t stop, bool is_new) {
    if (is_new) forget(stop);
  });
  // Changes can come faster than searches pay for them, and the work that is left must not pile up for ever.
  const auto swamped = [&] { return backlog_ > most_backlog(); };
  graph.changes(since, [&](std::uint32_t stop, bool /*is_new*/) {
    if (walkable_[stop] == 0) return;
    for_each_way(stop, [&](std::uint32_t to, double cost, bool there, bool back) {
      if (swamped()) return;
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (lane % 2 == 0 ? there : back) lower(to, lane, distance(stop, lane) + cost);
        if (lane % 2 == 0 ? back : there) lower(stop, lane, distance(to, lane) + cost);
      }
    });
  });
  if (swamped()) start_afresh();
}

void Landmarks::enqueue(std::uint32_t stop, std::size_t lane) {
  if (backlog_ == backlog_room_) {
    backlog_room_ = room_for(std::max(backlog_, std::min(2 * backlog_, most_backlog())));
    open_.reserve(backlog_room_);
  }
  open_.push(distance(stop, lane), static_cast<std::uint32_t>(stop * lanes + lane));
  ++backlog_;
}

void Landmarks::lower(std::uint32_t stop, std::size_t lane, double to) {
  // A gain that is mere rounding would spread over the whole map.
  if (!(to * (1 + 1e-12) < distance(stop, lane))) return;
  distances_[lane][stop] = to;
  marks_[stop][lane] = mark(lane, to);
  enqueue(stop, lane);
  if (known_[stop] == 0 && next_lane_ < lanes && std::exchange(in_region_[stop], 1) == 0) region_.push_back(stop);
  known_[stop] = 1;
}

void Landmarks::spread() {
  const internal::OpenList::Entry entry = open_.pop();
  --backlog_;
  const auto stop = static_cast<std::uint32_t>(entry.node / lanes);
  const std::size_t lane = entry.node % lanes;
  if (walkable_[stop] == 0 || entry.estimate != distance(stop, lane)) return;
  for_each_way(stop, [&](std::uint32_t to, double cost, bool there, bool back) {
    if (lane % 2 == 0 ? there : back) lower(to, lane, entry.estimate + cost);
  });
}

/// The stop with the greatest product of distances to the landmarks so far, which spreads them along the map's rim, as
/// with Leja points. Each direction is spread by itself, since one-way links make the two differ. The stop must be
/// known to the lane before, which runs the other way: so a landmark that distances are measured from is never a dead
/// end.
void Landmarks::choose_next() {
  const std::size_t lane = next_lane_++;
  const auto eligible = [&](std::uint32_t stop) {
    return walkable_[stop] != 0 && distance(stop, lane - 1) != infinity;
  };
  double extent = 0;
  for (const std::uint32_t stop : region_) {
    if (eligible(stop)) extent = std::max(extent, distance(stop, lane - 1));
  }
  fit_unit(extent);
  std::uint32_t best = none;
  double best_product = -1;
  for (const std::uint32_t stop : region_) {
    if (!eligible(stop)) continue;
    double product = lane == 1 ? marks_[stop][0] : 1;
    for (std::size_t earlier = lane % 2; earlier < lane; earlier += 2) {
      product *= lane % 2 == 0 ? marks_[stop][earlier] : top_mark - marks_[stop][earlier];
    }
    if (product <= best_product) continue;
    best_product = product;
    best = stop;
  }
  if (best != none) lower(best, lane, 0);
}

void Landmarks::fit_unit(double farthest) {
  if (farthest <= unit_ * top_mark) return;
  unit_ = 1.25 * farthest / top_mark;
  for (std::uint32_t stop = 0; stop < marks_.size(); ++stop) {
    for (std::size_t lane = 0; lane < lanes; ++lane) marks_[stop][lane] = mark(lane, distance(stop, lane));
  }
}

}  // namespace wend::platforms
