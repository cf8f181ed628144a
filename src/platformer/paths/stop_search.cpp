#include "platformer/paths/stop_search.hpp"

#include <bit>

namespace wend::platforms {

void StopSearch::begin(const Spot& start, std::span<const Goal> goals, const Rules& rules, const Landmarks* guide) {
  const StopGraph& graph = map_.graph;
  rules_ = rules;
  start_ = start;
  goals_.assign(goals.begin(), goals.end());
  guide_ = guide;
  seen_ = graph.clock();
  arrival_ = {};
  grounds_.use(rules.body);
  records_.reset(graph.size());
  open_.clear();
  reached_.clear();
  const std::size_t room = std::bit_ceil(std::size_t{graph.size()});
  open_.reserve(room);
  reached_.reserve(room);
  chain_.reserve(room);

  // The slight excess settles ties in favour of the stop nearer the goal.
  const CostProfile* costs = rules.tariff.costs;
  bound_scale_ = (costs != nullptr ? costs->least_multiplier(map_.used_tags) : 1) * (1 + 1e-10);
  target_.fill(infinity);
  for (const Goal& goal : goals_) {
    const std::uint32_t before = graph.stop_before(map_.head_of(goal.spot), goal.spot.offset);
    const double scale = map_.instance(goal.spot.surface).frame.scale;
    for (const std::uint32_t stop : {before, graph.stop(before).ahead}) {
      records_[stop].by_goal = true;
      if (guide_ != nullptr) guide_->aim(target_, stop, std::abs(graph.stop(stop).offset - goal.spot.offset) * scale);
    }
  }

  try_goals(start, none, 0);
  const std::uint32_t before = graph.stop_before(map_.head_of(start), start.offset);
  for (const std::uint32_t stop : {before, graph.stop(before).ahead}) {
    reach(stop, walk(start, graph.stop(stop).offset), none, none, none);
  }
}

bool StopSearch::run(std::size_t& budget) {
  while (!open_.empty() && open_.top().estimate < arrival_.cost) {
    if (budget == 0) return false;
    const internal::OpenList::Entry entry = open_.pop();
    const Record& record = records_[entry.node];
    if (entry.estimate > record.cost + record.bound) continue;
    --budget;
    const double cost = record.cost;
    if (record.by_goal) try_goals(spot_of(map_.graph.stop(entry.node)), entry.node, cost);
    expand(entry.node, cost);
  }
  return true;
}

bool StopSearch::survives_moves() {
  const StopGraph& graph = map_.graph;
  grounds_.use(rules_.body);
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
  return cost_along(grounds_.of(map_.head_of(from)), rules_.tariff, from.offset, to) *
         map_.instance(from.surface).frame.scale;
}

void StopSearch::reach(std::uint32_t stop, double cost, std::uint32_t parent, std::uint32_t entry, std::uint32_t exit) {
  Record& record = records_[stop];
  if (!(cost * (1 + 1e-13) < record.cost)) return;  // Rounding alone must not reopen a stop.
  if (record.cost == infinity) reached_.push_back(stop);
  if (record.bound < 0) record.bound = guide_ != nullptr ? guide_->bound(stop, target_) * bound_scale_ : 0;
  record.cost = cost;
  record.parent = parent;
  record.entry = entry;
  record.exit = exit;
  if (cost + record.bound < arrival_.cost) open_.push(cost + record.bound, stop);
}

void StopSearch::try_goals(const Spot& from, std::uint32_t via, double cost) {
  for (const Goal& goal : goals_) {
    if (goal.spot.surface != from.surface || goal.spot.segment != from.segment) continue;
    const double total = cost + walk(from, goal.spot.offset);
    if (total < arrival_.cost) arrival_ = {goal.spot, via, total, goal.number};
  }
}

void StopSearch::expand(std::uint32_t index, double cost) {
  const StopGraph& graph = map_.graph;
  const Stop& stop = graph.stop(index);
  const Ground ground = grounds_.of(stop.head);
  const double scale = map_.instance(stop.surface).frame.scale;
  for (const std::uint32_t to : {stop.behind, stop.ahead}) {
    if (to == none) continue;
    reach(to, cost + cost_along(ground, rules_.tariff, stop.offset, graph.stop(to).offset) * scale, index, none, none);
  }
  for (std::uint32_t port = stop.first_port; port != none; port = graph.port(port).next) leave_by(index, port, cost);
}

void StopSearch::leave_by(std::uint32_t index, std::uint32_t entry, double cost) {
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
    const double step =
        link != nullptr ? map_.link_cost(*link, graph.stop(index), end) * multiplier : port.turn * rules_.corner_cost;
    reach(far.stop, cost + step, index, entry, exit);
  }
}

void StopSearch::write(const Arrival& arrival, Path2& path, std::vector<Place2>& places) {
  const StopGraph& graph = map_.graph;
  chain_.clear();
  for (std::uint32_t stop = arrival.via; stop != none; stop = records_[stop].parent) {
    if (records_[stop].entry != none) chain_.push_back(stop);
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
  for (std::size_t rest = chain_.size(); rest-- > 0;) {
    const Record& record = records_[chain_[rest]];
    const Port& entry = graph.port(record.entry);
    walk_to(spot_of(graph.stop(entry.stop)), graph.stop(entry.stop).local);
    PathStep<DVec2> step;
    step.kind = StepKind::corner;
    if (entry.link != none) {
      step.kind = map_.links.at(entry.link)->given.kind;
      step.link = map_.links.id_at(entry.link);
      step.from_point = static_cast<std::uint16_t>(entry.point);
      step.to_point = static_cast<std::uint16_t>(graph.port(record.exit).point);
    }
    add_step(step, spot_of(graph.stop(chain_[rest])), graph.stop(chain_[rest]).local);
  }
  walk_to(arrival.spot, map_.local(arrival.spot));
  path.end = path.points.back();
}

}  // namespace wend::platforms
