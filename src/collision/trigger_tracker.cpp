#include "collision/trigger_tracker.hpp"

#include <tuple>

namespace wend::collision {
namespace {

using Kind = TriggerEvent::Kind;

/// How far each face of one box is past the opposite face of the other. They touch if none is negative.
using Depths = std::array<double, 6>;

Depths depths_of(const Box& a, const Box& b) {
  const DVec3 above = a.max - b.min;
  const DVec3 below = b.max - a.min;
  return {above.x, above.y, above.z, below.x, below.y, below.z};
}

/// When two boxes touch while their depths change steadily from `before`, at 0, to `after`, at 1. An end is infinite if
/// they touch there.
Interval time_touching(const Depths& before, const Depths& after) {
  Interval touching;
  for (std::size_t face = 0; face < before.size(); ++face) {
    const double from = before[face];
    const double to = after[face];
    if (from < 0 && to < 0) return {infinity, -infinity};
    if (from < 0) touching.enter = std::max(touching.enter, from / (from - to));
    if (to < 0) touching.leave = std::min(touching.leave, from / (from - to));
  }
  return touching;
}

bool inside(const TriggerTracker::Member& a, const TriggerTracker::Member& b) {
  return (a.mask & b.mask) != 0 && touches(a.box, b.box);
}

}  // namespace

/// Goes along a member's way at an even speed, from time 0 to time 1.
class TriggerTracker::Cursor {
 public:
  Cursor(const Track& track, std::span<const Waypoint> waypoints)
      : waypoints_(waypoints),
        length_(track.last == none ? 0 : waypoints[track.last].distance),
        box_(track.box),
        next_(track.first) {}

  [[nodiscard]] double next_time() const { return next_ == none ? infinity : waypoints_[next_].distance / length_; }

  /// The box at a time no later than `next_time`.
  Box advance(double time) {
    if (next_ == none) return box_;
    const Waypoint& ahead = waypoints_[next_];
    if (time < next_time()) {
      const double share = (time - time_) / (next_time() - time_);
      return {box_.min + (ahead.box.min - box_.min) * share, box_.max + (ahead.box.max - box_.max) * share};
    }
    time_ = time;
    box_ = ahead.box;
    next_ = ahead.next;
    return box_;
  }

 private:
  std::span<const Waypoint> waypoints_;
  double length_;
  double time_ = 0;
  Box box_;
  std::uint32_t next_;
};

void TriggerTracker::put(Side side, std::uint32_t index, const Member& member) {
  settle();
  Group& group = groups_[side];
  if (index >= group.tracks.size()) {
    group.tracks.resize(std::size_t{index} + 1);
    group.moved.reserve(group.tracks.capacity());
  }
  Track& track = group.tracks[index];
  const Member before = track;
  track = {member, member.box};
  group.grid.place(index, member.box);

  pairs_.clear();
  if (before.mask != 0) find_pairs(side, index, before.box, {});
  if (member.mask != 0) find_pairs(side, index, member.box, {});
  sort_pairs();
  for (const Kind kind : {Kind::exit, Kind::enter}) {
    for (const Pair& pair : pairs_) {
      const Track& other =
          side == triggers ? groups_[bodies].tracks[pair.second] : groups_[triggers].tracks[pair.first];
      const bool now = inside(member, other);
      if (now != inside(before, other) && now == (kind == Kind::enter)) pending_.push_back(event_of(pair, kind));
    }
  }
}

void TriggerTracker::remove(Side side, std::uint32_t index) {
  settle();
  Member gone = groups_[side].tracks[index];
  gone.mask = 0;
  put(side, index, gone);
  groups_[side].grid.remove(index);
}

void TriggerTracker::move(Side side, std::uint32_t index, const Box& to) {
  Group& group = groups_[side];
  Track& track = group.tracks[index];
  const Waypoint from = track.last == none ? Waypoint{track.box} : waypoints_[track.last];
  if (from.box == to) return;

  constexpr double shortest_leg = 1e-12;  // A way must have some length to be divided by.
  const double leg = std::max({glm::distance(from.box.min, to.min), glm::distance(from.box.max, to.max), shortest_leg});
  const auto added = static_cast<std::uint32_t>(waypoints_.size());
  waypoints_.push_back({to, from.distance + leg});
  if (track.last == none) {
    track.first = added;
    group.moved.push_back(index);
  } else {
    waypoints_[track.last].next = added;
  }
  track.last = added;
  track.swept = joined(track.swept, to);
  // A moving body looks for its triggers itself, so only a trigger must be found all along its way.
  if (side == triggers) group.grid.place(index, track.swept);
}

std::span<const TriggerEvent> TriggerTracker::take_events() {
  settle();
  taken_.assign(pending_.begin(), pending_.end());
  pending_.clear();
  return taken_;
}

void TriggerTracker::settle() {
  if (waypoints_.empty()) return;
  pairs_.clear();
  for (const Side side : {triggers, bodies}) {
    for (const std::uint32_t index : groups_[side].moved) find_pairs_along(side, index);
  }
  sort_pairs();

  timed_.clear();
  for (const Pair& pair : pairs_) follow(pair);
  std::ranges::sort(timed_, {}, [](const TimedEvent& timed) { return std::tuple(timed.time, timed.sequence); });
  for (const TimedEvent& timed : timed_) pending_.push_back(timed.event);

  for (Group& group : groups_) {
    for (const std::uint32_t index : group.moved) {
      Track& track = group.tracks[index];
      track.box = track.swept = waypoints_[track.last].box;
      track.first = track.last = none;
      group.grid.place(index, track.box);
    }
    group.moved.clear();
  }
  waypoints_.clear();
}

void TriggerTracker::find_pairs(Side side, std::uint32_t index, const Box& box, DVec3 motion) {
  groups_[side == triggers ? bodies : triggers].grid.search(box, motion, [&](std::uint32_t other) {
    pairs_.push_back(side == triggers ? Pair{index, other} : Pair{other, index});
  });
}

void TriggerTracker::find_pairs_along(Side side, std::uint32_t index) {
  const Track& track = groups_[side].tracks[index];
  if (track.mask == 0) return;
  Box from = track.box;
  for (std::uint32_t at = track.first; at != none; at = waypoints_[at].next) {
    const Box& to = waypoints_[at].box;
    find_pairs(side, index, {from.min, from.min + glm::max(from.size(), to.size())}, to.min - from.min);
    from = to;
  }
}

void TriggerTracker::sort_pairs() {
  std::ranges::sort(pairs_);
  pairs_.erase(std::unique(pairs_.begin(), pairs_.end()), pairs_.end());
}

void TriggerTracker::follow(Pair pair) {
  const Track& trigger = groups_[triggers].tracks[pair.first];
  const Track& body = groups_[bodies].tracks[pair.second];
  if ((trigger.mask & body.mask) == 0) return;

  Cursor trigger_cursor(trigger, waypoints_);
  Cursor body_cursor(body, waypoints_);
  Depths before = depths_of(trigger.box, body.box);
  for (double start = 0;;) {
    const double end = std::min(trigger_cursor.next_time(), body_cursor.next_time());
    if (end == infinity) return;
    const Depths after = depths_of(trigger_cursor.advance(end), body_cursor.advance(end));
    const auto report = [&](double share, Kind kind) {
      if (!std::isfinite(share)) return;
      timed_.push_back({std::min(start + share * (end - start), end), timed_.size(), event_of(pair, kind)});
    };
    if (const Interval touching = time_touching(before, after); touching.enter <= touching.leave) {
      report(touching.enter, Kind::enter);
      report(touching.leave, Kind::exit);
    }
    before = after;
    start = end;
  }
}

TriggerEvent TriggerTracker::event_of(Pair pair, Kind kind) const {
  const Track& trigger = groups_[triggers].tracks[pair.first];
  const Track& body = groups_[bodies].tracks[pair.second];
  return {kind, {pair.first, trigger.generation}, {pair.second, body.generation}, trigger.user, body.user};
}

}  // namespace wend::collision
