#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "platformer/agent/crossing.hpp"

namespace wend::platforms {

struct Goal {
  DVec2 point{0};               ///< Where it was last seen.
  std::optional<Place2> place;  ///< The ground that it rides.
};

/// What the agent has been told to do.
struct Order {
  enum class Kind : std::uint8_t { none, go_to, chase, patrol, wander };

  Kind kind = Kind::none;
  std::size_t goal = 0;  ///< Which of the goals it is bound for.
  double pause = 0;
  double pause_left = 0;
  double distance = 0;  ///< How far short a chase stops, or how far a wanderer strays.
  bool caught_up = false;
  std::optional<Place2> home;
  RandomStream random{0};
  PathReason reported = PathReason::arrived;  ///< The last failure that was raised.
};

struct Route {
  std::vector<Waypoint> waypoints;
  std::size_t next = 0;
  PathReason reason = PathReason::arrived;
  bool stale = true;
  bool fresh = false;     ///< The map cannot have changed since the search.
  bool escaping = false;  ///< It starts on ground where the agent may not be.
  std::uint64_t revision = 0;
  DVec2 shortfall{0};  ///< From its end to the goal, at the time of the search.
  double since_review = 0;

  [[nodiscard]] const Waypoint* ahead() const { return next < waypoints.size() ? &waypoints[next] : nullptr; }
};

/// A search that may take several steps, on a pathfinder that other agents share.
struct Search {
  bool under_way = false;
  std::uint64_t number = 0;  ///< The pathfinder's. 0 until it is this agent's turn.
  int false_starts = 0;
  Goal aim;                ///< A chaser's goal, as it was when the search began.
  std::size_t budget = 0;  ///< What is left for this step.
  /// The number and the expansions of another's search, when this agent last waited for it.
  std::pair<std::uint64_t, std::size_t> awaited;
};

/// At the start of a link.
struct Wait {
  LinkId link;
  std::uint16_t to_point = 0;
  double stood = 0;
  double out_of_reach = 0;    ///< Seconds.
  std::optional<DVec2> span;  ///< Between the link's ends, at the last step.
  DVec2 drift{0};             ///< Of `span`, a second.
};

/// A step that the game's controller has.
struct Handover {
  Place2 from;
  Waypoint to;
  DVec2 start{0};
  DVec2 end{0};
  double nearest = 0;
  double stalled = 0;
  double grace = 0;  ///< Seconds for which a generated link may lead away from its end.
};

struct Fall {
  double speed = 0;
  std::optional<Place2> below;
};

struct AgentCore {
  const PlatformMap& map;
  PlatformPathfinder& pathfinder;
  PlatformAgentSettings settings;

  Place2 place;  ///< Where it last stood.
  DVec2 position{0};
  DVec2 stepped_to{0};  ///< `position` after the last step.
  DVec2 velocity{0};
  DVec2 up{0, 1};
  int facing = 1;
  TagSet tags;  ///< Of `place`.

  Order order;
  std::vector<Goal> goals;
  Route route;
  Search search;
  Wait wait;
  std::optional<Crossing> crossing;
  std::optional<Handover> handover;
  std::optional<Fall> fall;

  std::vector<PlatformEvent> raised;  ///< Since the last step ended.
  std::vector<PlatformEvent> delivered;
  std::vector<DVec2> goal_points;

  [[nodiscard]] double snap() const { return settings.snap.value_or(settings.height); }
  /// Points this near count as one.
  [[nodiscard]] double tolerance() const { return settings.height * 1e-6; }
  [[nodiscard]] bool grounded() const {
    return !fall && !(crossing && crossing->step().link) && !(handover && handover->to.link);
  }
  /// The nearest that is not too steep, whatever its tags and clearance.
  [[nodiscard]] std::optional<Place2> ground_near(DVec2 point, double distance) const {
    return map.nearest(point, distance, {.max_slope = settings.max_slope});
  }
  [[nodiscard]] DVec2 locate(const Goal& goal) const {
    return goal.place ? map.position(*goal.place).value_or(goal.point) : goal.point;
  }

  PlatformEvent& raise(EventKind kind) { return raised.emplace_back(PlatformEvent{kind, position}); }
  void raise_link(EventKind kind, const Waypoint& step, bool completed = true) {
    if (step.link) raised.push_back({kind, position, step.link, step.kind, completed});
  }
};

// route.cpp

/// Drops the route, and any search for one.
void ask_for_route(AgentCore& agent);
/// Works on the route that was asked for, from the agent's place to its goals. False if that must go on next step.
[[nodiscard]] bool plan(AgentCore& agent);
/// Marks the route as stale if the rest of it has been spoilt, or a better one may have opened.
void review(AgentCore& agent);
[[nodiscard]] bool next_step_holds(const AgentCore& agent);
[[nodiscard]] bool goal_has_moved(const AgentCore& agent);

// journey.cpp

/// Puts the agent on the ground. It falls if that is gone, or has turned over.
void stand(AgentCore& agent, const Place2& place);
/// Ends a handed step at its far side.
void complete_handover(AgentCore& agent);
void travel(AgentCore& agent, double seconds);

}  // namespace wend::platforms
