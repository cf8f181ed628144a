#include "platformer/paths/stop_search.hpp"

#include <bit>

namespace wend::platforms {

void StopSearch::begin(const Spot& start, std::span<const Goal> goals, const Rules& rules, const Landmarks* guide) {
  const StopGraph& graph = map_.graph;
  rules_ = rules;
  start_ = start;
  guide_ = guide;
  seen_ = graph.clock();
  arrival_ = {};
  arcs_.use(rules);
  records_.reset(graph.size());
  open_.clear();
  reached_.clear();
  const std::size_t room = std::bit_ceil(std::size_t{graph.size()});
  open_.reserve(room);
  reached_.reserve(room);
  improved_.reserve(room);
  chain_.reserve(room);

  const CostProfile* costs = rules.tariff.costs;
  bound_scale_ =
      (costs != nullptr ? costs->least_multiplier(map_.used_tags) : 1) * (guide != nullptr ? guide->unit() : 0);
  set_out(goals);
}

void StopSearch::waive(Obstacle obstacle, const Rules& rules, std::span<const Goal> goals) {
  rules_ = rules;
  guide_ = nullptr;
  bound_scale_ = 0;
  arcs_.use(rules);
  // With another body, a stop that this one only stood near may lie behind a wall.
  const bool new_body = obstacle == Obstacle::size || obstacle == Obstacle::slope;
  std::erase_if(reached_, [&](std::uint32_t stop) {
    Record& record = records_[stop];
    record.cost = new_body && record.findings.displaced ? infinity : 0;
    if (record.cost == 0 && (record.findings.obstacles & obstacle) != 0) open_.push(0, stop);
    return record.cost == infinity;
  });
  set_out(goals);
}

void StopSearch::prepare(const Rules& rules) {
  arcs_.use(rules);
  for (std::uint32_t stop = 0; stop < map_.graph.size(); ++stop) {
    if (map_.graph.stop(stop).surface != none) (void)arcs_.from(stop);
  }
  records_.grow(map_.graph.size());
}

void StopSearch::set_out(std::span<const Goal> goals) {
  const StopGraph& graph = map_.graph;
  goals_.assign(goals.begin(), goals.end());
  target_.fill(Landmarks::top_mark);
  for (const Goal& goal : goals_) {
    const std::uint32_t before = graph.stop_before(map_.head_of(goal.spot), goal.spot.offset);
    const double scale = map_.instance(goal.spot.surface).frame.scale;
    for (const std::uint32_t stop : {before, graph.stop(before).ahead}) {
      records_[stop].by_goal = true;
      if (records_[stop].cost == 0) open_.push(0, stop);
      if (guide_ != nullptr) guide_->aim(target_, stop, std::abs(graph.stop(stop).offset - goal.spot.offset) * scale);
    }
  }

  try_goals(start_, none, 0);
  const std::uint32_t before = graph.stop_before(map_.head_of(start_), start_.offset);
  for (const std::uint32_t stop : {before, graph.stop(before).ahead}) {
    reach(none, 0, {walk(start_, graph.stop(stop).offset), stop});
  }
  sort_out();
}

bool StopSearch::run(std::size_t& budget) {
  while (!open_.empty() && open_.top().estimate < arrival_.cost) {
    if (budget == 0) return false;
    const internal::OpenList::Entry entry = open_.pop();
    Record& record = records_[entry.node];
    if (entry.estimate > record.cost + record.bound * bound_scale_) continue;
    --budget;
    const double cost = record.cost;
    if (record.by_goal) try_goals(spot_of(map_.graph.stop(entry.node)), entry.node, cost);
    if (!open_.empty()) prefetch(arcs_.from(open_.top().node));
    const std::span<const Arc> arcs = arcs_.from(entry.node);
    record.findings = arcs_.findings(entry.node);
    prefetch(arcs);
    for (const Arc& arc : arcs) reach(entry.node, cost, arc);
    sort_out();
  }
  return true;
}

bool StopSearch::survives_moves() {
  const StopGraph& graph = map_.graph;
  arcs_.use(rules_);
  records_.grow(graph.size());
  bool intact = true;
  graph.changes(seen_, [&](std::uint32_t stop, bool /*is_new*/) {
    if (records_.contains(stop) && (records_[stop].cost != infinity || records_[stop].by_goal)) intact = false;
    records_[stop].bound = 0;  // The guide does not know it as it is now.
  });
  seen_ = graph.clock();
  return intact;
}

StopSearch::Arrival StopSearch::arrival_at(const Spot& spot, std::uint32_t via) {
  if (via == none) return {spot, via, walk(start_, spot.offset)};
  return {spot, via, records_[via].cost + walk(spot, map_.graph.stop(via).offset)};
}

double StopSearch::walk(const Spot& from, double to) {
  return cost_between(grounds_.of(map_.head_of(from)), rules_.tariff, from.offset, to) *
         map_.instance(from.surface).frame.scale;
}

Spot StopSearch::footing_at(std::uint32_t stop) {
  Spot spot = spot_of(map_.graph.stop(stop));
  if (records_[stop].findings.displaced) spot.offset = footing(grounds_.of(map_.head_of(spot)), spot.offset);
  return spot;
}

/// The search mostly waits for memory, so it asks early for all that these arcs will need.
inline void StopSearch::prefetch(std::span<const Arc> arcs) const {
  for (const Arc& arc : arcs) {
    internal::prefetch(records_.address(arc.to));
    arcs_.prefetch_entry(arc.to);
    if (guide_ != nullptr) guide_->prefetch(arc.to);
  }
}

inline void StopSearch::reach(std::uint32_t parent, double cost, const Arc& arc) {
  Record& record = records_[arc.to];
  cost += arc.cost;
  if (!(cost * (1 + 1e-13) < record.cost)) return;  // Rounding alone must not reopen a stop.
  if (record.cost == infinity) reached_.push_back(arc.to);
  record.cost = cost;
  record.parent = parent;
  record.port = arc.port;
  arcs_.prefetch_arcs(arc.to);
  improved_.push_back(arc.to);
}

/// Queues the stops that have just been reached. One where links only arrive offers no choice, and is walked past at
/// once.
void StopSearch::sort_out() {
  constexpr std::size_t most_passed = 16;                           // So that one expansion stays short.
  for (std::size_t index = 0; index < improved_.size(); ++index) {  // NOLINT(modernize-loop-convert): it grows.
    const std::uint32_t stop = improved_[index];
    Record& record = records_[stop];
    const std::span<const Arc> arcs = arcs_.from(stop);
    if (const Findings findings = arcs_.findings(stop); findings.walks_only && !record.by_goal && index < most_passed) {
      record.findings = findings;
      prefetch(arcs);
      for (const Arc& arc : arcs) reach(stop, record.cost, arc);
      continue;
    }
    if (record.bound < 0) record.bound = guide_ == nullptr ? std::int16_t{0} : guide_->bound(stop, target_);
    const double estimate = record.cost + record.bound * bound_scale_;
    if (estimate < arrival_.cost) open_.push(estimate, stop);
  }
  improved_.clear();
}

void StopSearch::try_goals(const Spot& from, std::uint32_t via, double cost) {
  for (const Goal& goal : goals_) {
    if (goal.spot.surface != from.surface || goal.spot.segment != from.segment) continue;
    const double total = cost + walk(from, goal.spot.offset);
    if (total < arrival_.cost) arrival_ = {goal.spot, via, total, goal.number};
  }
}

const Port& StopSearch::entry_of(const Record& record) const {
  // Of a cluster's points on that stop, the earliest, which may be left by also if the link is one-way.
  const StopGraph& graph = map_.graph;
  const Port* entry = &graph.port(graph.port(record.port).sibling);
  for (std::uint32_t at = entry->sibling; at != record.port; at = graph.port(at).sibling) {
    const Port& port = graph.port(at);
    if (port.stop == record.parent && (entry->stop != record.parent || port.point < entry->point)) entry = &port;
  }
  return *entry;
}

void StopSearch::write(const Arrival& arrival, Path2& path, std::vector<Place2>& places) {
  const StopGraph& graph = map_.graph;
  chain_.clear();
  for (std::uint32_t stop = arrival.via; stop != none; stop = records_[stop].parent) {
    if (records_[stop].port == none) continue;
    chain_.push_back(stop);
    internal::prefetch(&graph.port(records_[stop].port));
    internal::prefetch(&graph.stop(stop));
    internal::prefetch(&graph.stop(records_[stop].parent));
  }
  path.start = map_.position(start_);
  path.cost = arrival.cost;
  path.goal = arrival.goal;
  path.points.push_back(path.start);
  places.push_back(map_.place(start_));

  double offset = start_.offset;
  const auto add_step = [&](PathStep<DVec2> step, const Spot& to, DVec2 local) {
    step.from = path.points.back();
    step.to = map_.instance(to.surface).frame.to_world(local);
    if (step.kind != StepKind::teleport) path.length += glm::distance(step.from, step.to);
    path.steps.push_back(step);
    path.points.push_back(step.to);
    places.push_back({map_.surfaces.id_at(to.surface), to.segment, local});
    offset = to.offset;
  };
  const auto walk_to = [&](const Spot& to, DVec2 local) {
    if (std::abs(to.offset - offset) > 1e-9) add_step({}, to, local);
  };
  const auto local_at = [&](std::uint32_t stop, const Spot& spot) {
    return spot.offset == graph.stop(stop).offset ? graph.stop(stop).local : map_.local(spot);
  };
  for (std::size_t rest = chain_.size(); rest-- > 0;) {
    const Record& record = records_[chain_[rest]];
    const Port& entry = entry_of(record);
    const Spot from = footing_at(entry.stop);
    walk_to(from, local_at(entry.stop, from));
    PathStep<DVec2> step;
    step.kind = StepKind::corner;
    if (entry.link != none) {
      step.kind = map_.links.at(entry.link)->given.kind;
      step.link = map_.links.id_at(entry.link);
      step.from_point = static_cast<std::uint16_t>(entry.point);
      step.to_point = static_cast<std::uint16_t>(graph.port(record.port).point);
    }
    const Spot to = footing_at(chain_[rest]);
    add_step(step, to, local_at(chain_[rest], to));
  }
  walk_to(arrival.spot, map_.local(arrival.spot));
  path.end = path.points.back();
}

}  // namespace wend::platforms
