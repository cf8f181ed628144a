#include "platformer/jumps/linker.hpp"

#include <tuple>

#include "platformer/jumps/ladder_search.hpp"

namespace wend::jumps {
namespace {

using platforms::MapState;
using platforms::none;

/// A pair of ledges, after what a flight between them might cost.
using Candidate = std::tuple<double, std::uint32_t, std::uint32_t>;

std::uint32_t moving_surface(const Berth& berth) { return berth.mover != nullptr ? berth.mover->surface : none; }

StepKind kind_of(const Flight& flight) {
  if (std::ranges::any_of(flight.ticks, [](const Flight::Tick& tick) { return tick.buttons.climb; }))
    return StepKind::climb;
  return flight.ticks.front().buttons.jump ? StepKind::jump : StepKind::fall;
}

/// One call of `Linker::fill`.
class Filling {
 public:
  Filling(Linker& linker, const Terrain& terrain, const Bounds& area, const Bounds& changed)
      : linker_(linker),
        map_(MapState::of(linker.map)),
        search_(linker.search),
        movement_(linker.settings.movement),
        terrain_(terrain),
        changed_(changed),
        ways_(terrain),
        traffic_(map_, linker.settings, area, search_) {
    linker.made.tree().visit(area, [this](std::uint32_t index) { recall(linker_.made.items()[index]); });
  }

  Result<void> link_ledges() {
    const std::vector<Ledge>& ledges = terrain_.ledges;
    std::vector<Candidate> pairs;
    for (std::uint32_t from = 0; from < ledges.size(); ++from) {
      if (ledges[from].safe.empty()) continue;
      for (const std::uint32_t to : search_.targets(terrain_, ledges[from])) {
        const double estimate = search_.estimate(ledges[from], ledges[to]);
        if (depends_on_change(ledges[from], ledges[to], estimate)) pairs.emplace_back(estimate, from, to);
      }
    }
    return link_pairs(pairs, [&](std::uint32_t from, std::uint32_t to) {
      return search_.find(terrain_, ledges[from], ledges[to], {});
    });
  }

  /// The ladders' own links count as ways from here on. No other link of a user's does, as it may be closed at any
  /// time.
  Result<void> link_ladders() {
    if (linker_.settings.ladders.empty()) return {};
    map_.links.for_each([this](LinkId /*id*/, const platforms::MapLink& link) { recall_climb(link); });
    for (const Ladder& ladder : linker_.settings.ladders) {
      if (!linker_.surroundings(ladder).overlaps(changed_)) continue;
      LadderSearch by_ladder(terrain_, ladder, search_);
      const std::vector<std::uint32_t> near = by_ladder.ledges();
      std::vector<Candidate> pairs;
      for (const std::uint32_t from : near) {
        for (const std::uint32_t to : near) {
          if (from != to) pairs.emplace_back(by_ladder.estimate(from, to), from, to);
        }
      }
      auto linked = link_pairs(pairs, [&](std::uint32_t from, std::uint32_t to) { return by_ladder.find(from, to); });
      if (!linked) return linked;
    }
    return {};
  }

  Result<void> link_movers() {
    for (const Mover& mover : traffic_.movers()) {
      for (const Ledge& ledge : mover.terrain.ledges) {
        const Berth deck{&ledge, &mover};
        if (!deck.range().grown(search_.greatest_length()).overlaps(changed_)) continue;
        Result<void> linked = link_deck(deck, true);
        if (linked) linked = link_deck(deck, false);
        if (linked) linked = link_other_decks(deck);
        if (!linked) return linked;
      }
    }
    return {};
  }

 private:
  /// A link between a moving ledge and a still one.
  struct Gangway {
    const Ledge* deck = nullptr;
    bool boards = false;
    std::uint32_t shore = 0;
  };

  [[nodiscard]] double limit(double estimate) const { return linker_.limit(estimate); }

  [[nodiscard]] bool depends_on_change(const Ledge& from, const Ledge& to, double estimate) const {
    const double x = from.xs.nearest(to.xs.middle());
    const DVec2 middle = (from.point_at(x) + to.point_at(x)) / 2.0;
    return platforms::around(middle, limit(estimate) / 2).overlaps(changed_) ||
           search_.airspace(from, to).overlaps(changed_);
  }

  /// The ledge at one end of an earlier link, if that end moves.
  [[nodiscard]] const Ledge* deck_of(const MadeLink& link, std::size_t point) const {
    const auto mover = std::ranges::find(traffic_.movers(), point == 0 ? link.source : link.target, &Mover::surface);
    const std::optional<DVec2> end = linker_.map.link_position(link.id, point);
    if (mover == traffic_.movers().end() || !end) return nullptr;
    const std::uint32_t ledge = mover->terrain.ledge_at(*end, tolerance());
    return ledge != none ? &mover->terrain.ledges[ledge] : nullptr;
  }

  [[nodiscard]] double tolerance() const { return movement_.body.height * 1e-3; }

  void recall(const MadeLink& link) {
    const std::uint32_t from = link.source == none ? terrain_.ledge_at(link.start, tolerance()) : none;
    const std::uint32_t to = link.target == none ? terrain_.ledge_at(link.end, tolerance()) : none;
    if (from != none && to != none) ways_.add(from, link.start.x, to, link.end.x, link.cost);
    if (from != none && link.target != none) gangways_.push_back({deck_of(link, 1), true, from});
    if (to != none && link.source != none) gangways_.push_back({deck_of(link, 0), false, to});
    if (link.source != none && link.target != none) deck_pairs_.emplace_back(deck_of(link, 0), deck_of(link, 1));
  }

  void recall_climb(const platforms::MapLink& link) {
    if (link.given.kind != StepKind::climb || link.trip || !admits(map_, link, movement_.body, nullptr)) return;
    std::pair<std::uint32_t, DVec2> last(none, {});
    for (const platforms::MapLink::Point& point : link.points) {
      if (point.port == none) continue;
      const DVec2 at = map_.position(map_.graph.stop(map_.graph.port(point.port).stop));
      const std::uint32_t ledge = terrain_.ledge_at(at, movement_.body.width);
      if (ledge == none) continue;
      if (const auto [before, from] = std::exchange(last, {ledge, at}); before != none) {
        ways_.add(before, from.x, ledge, at.x, glm::distance(from, at));
        if (!link.given.one_way) ways_.add(ledge, at.x, before, from.x, glm::distance(from, at));
      }
    }
  }

  template <class Find>
  Result<void> link_pairs(std::vector<Candidate>& pairs, const Find& find) {
    std::ranges::sort(pairs);
    for (const auto& [estimate, from, to] : pairs) {
      if (ways_.join(from, to, limit(estimate))) continue;
      std::optional<Flight> flight = find(from, to);
      if (!flight || !traffic_.add_gates(*flight)) continue;
      const Berth start{&terrain_.ledges[from]};
      const Berth end{&terrain_.ledges[to]};
      Passage passage{.start = start.ledge->point_at(flight->take_off.x),
                      .end = end.ledge->point_at(flight->landing().x)};
      const DVec2 overshoot = flight->landing() - passage.end;
      passage.trip.runs.push_back({std::move(*flight), overshoot});
      if (auto added = add(std::move(passage), start, end); !added) return added;
      const MadeLink& link = linker_.made.items().back();
      ways_.add(from, link.start.x, to, link.end.x, link.cost);
    }
    return {};
  }

  /// On to a moving ledge from still ones, or off it. A ledge near one that has such a link gets none.
  Result<void> link_deck(const Berth& deck, bool boards) {
    const auto in_order = [boards](auto shore, auto other) {
      return boards ? std::pair(shore, other) : std::pair(other, shore);
    };
    const Bounds near = deck.range().grown(search_.reach(-search_.max_drop()) + search_.max_drop() + search_.height());
    std::vector<std::pair<double, std::uint32_t>> shores;
    terrain_.ledge_tree.visit(near, [&](std::uint32_t shore) {
      const auto [from, to] = in_order(Berth{&terrain_.ledges[shore]}, deck);
      if (const std::optional<double> estimate = traffic_.estimate(from, to)) shores.emplace_back(*estimate, shore);
    });
    std::ranges::sort(shores);
    for (const std::pair<double, std::uint32_t>& shore : shores) {
      const bool served = std::ranges::any_of(gangways_, [&](const Gangway& gangway) {
        const auto [from, to] = in_order(shore.second, gangway.shore);
        return gangway.deck == deck.ledge && gangway.boards == boards &&
               (from == to || ways_.join(from, to, limit(shore.first)));
      });
      if (served) continue;
      const auto [from, to] = in_order(Berth{&terrain_.ledges[shore.second]}, deck);
      std::optional<Passage> passage = traffic_.find(terrain_, from, to);
      if (!passage) continue;
      if (auto added = add(std::move(*passage), from, to); !added) return added;
      gangways_.push_back({deck.ledge, boards, shore.second});
    }
    return {};
  }

  Result<void> link_other_decks(const Berth& from) {
    for (const Mover& mover : traffic_.movers()) {
      for (const Ledge& ledge : mover.terrain.ledges) {
        const Berth to{&ledge, &mover};
        const bool known = std::ranges::count(deck_pairs_, std::pair(from.ledge, to.ledge)) > 0;
        if (&mover == from.mover || known || !traffic_.estimate(from, to)) continue;
        std::optional<Passage> passage = traffic_.find(terrain_, from, to);
        if (auto added = passage ? add(std::move(*passage), from, to) : Result<void>(); !added) return added;
      }
    }
    return {};
  }

  Result<void> add(Passage passage, const Berth& from, const Berth& to) {
    Trip& trip = passage.trip;
    const Flight& first = trip.runs.front().flight;
    Bounds swept;
    for (const Trip::Run& run : trip.runs) {
      swept.add(search_.swept(run.flight));
      for (const Flight::Gate& gate : run.flight.gates) trip.period = std::max(trip.period, gate.period);
    }
    for (const Berth& berth : {from, to}) {
      if (berth.mover != nullptr) swept.add(berth.range());
    }
    constexpr double reaction_time = 0.2;
    trip.warning = reaction_time + 3 * movement_.speed / movement_.ground_acceleration + 2 * first.run_time;
    const double straight =
        from.mover == nullptr && to.mover == nullptr ? glm::distance(passage.start, passage.end) : 0;
    const double cost =
        std::clamp((passage.wait + first.run_time + first.duration()) * movement_.speed, std::min(straight, 1e9), 1e9);
    Link2 link{.kind = kind_of(first),
               .tags = linker_.settings.tags,
               .clearance = movement_.body.height,
               .one_way = true,
               .cost = cost};
    const std::array surfaces{from.ledge->part_at(passage.start.x).surface, to.ledge->part_at(passage.end.x).surface};
    const platforms::Frame& frame = map_.instance(surfaces[0]).frame;
    link.points = {frame.to_local(passage.start), map_.instance(surfaces[1]).frame.to_local(passage.end)};
    const std::array on{map_.surfaces.id_at(surfaces[0]), map_.surfaces.id_at(surfaces[1])};
    // The quotient is rounded, and must not shut out the very body that it is for.
    const Result<LinkId> id =
        linker_.map.add_link(link, on, {.width = movement_.body.width / frame.scale * (1 + 1e-12)});
    if (!id) return fail(id.error());
    linker_.made.add({*id, passage.start, passage.end, moving_surface(from), moving_surface(to), cost, swept});
    map_.links.find(*id)->trip = std::make_shared<const Trip>(std::move(trip));
    return {};
  }

  Linker& linker_;
  MapState& map_;
  FlightSearch& search_;
  const MovementProfile& movement_;
  const Terrain& terrain_;
  Bounds changed_;
  Ways ways_;
  Traffic traffic_;
  std::vector<Gangway> gangways_;
  std::vector<std::pair<const Ledge*, const Ledge*>> deck_pairs_;
};

}  // namespace

Bounds whole_extent(const MapState& map) {
  Bounds extent = map.extent;
  for (const SurfaceId surface : map.timetabled) extent.add(route_bounds(map.instance(surface.index)));
  return extent;
}

bool admits(const MapState& map, const platforms::MapLink& link, const AgentBody& body, const CostProfile* costs) {
  const platforms::Instance* home = map.surfaces.find(link.points.front().home);
  return link.given.enabled && !platforms::Tariff(costs, map.blocked).closes(link.given.tags) &&
         link.given.clearance >= body.height &&
         link.shape.width * (home != nullptr ? home->frame.scale : 1) >= body.width;
}

Result<Terrain> survey_ledges(const MapState& map, const JumpSettings& settings, const Bounds& area,
                              FlightSearch& search) {
  Result<Terrain> terrain = survey(map, settings, area, search.column_width());
  if (!terrain) return terrain;
  for (Ledge& ledge : terrain->ledges) ledge.safe = search.safe_range(*terrain, ledge);
  return terrain;
}

Linker::Linker(PlatformMap& in, const JumpSettings& given) : map(in), settings(given), search(given) {}

Bounds Linker::surroundings(const Ladder& ladder) const {
  const double climb = ladder.height * search.rules().stride / search.rules().rung;
  const Bounds strip{ladder.bottom, ladder.bottom + DVec2(0, ladder.height)};
  return strip.grown(limit(climb + search.level_reach()) / 2 + 2 * search.column_width() + ladder.width);
}

Result<void> Linker::fill(const Bounds& changed) {
  const MapState& state = MapState::of(map);
  const double length = search.greatest_length();
  const double column_span = search.column_width() * (1 + search.rules().steepness);
  const double around = limit(length) / 2 + length + 2 * column_span;
  Bounds area = changed.grown(around);
  // A ladder or a route that comes near the change is linked all along.
  for (const Ladder& ladder : settings.ladders) {
    if (surroundings(ladder).overlaps(changed)) area.add(surroundings(ladder).grown(around));
  }
  for (const SurfaceId surface : state.timetabled) {
    const Bounds route = route_bounds(state.instance(surface.index));
    if (route.grown(length).overlaps(changed)) area.add(route.grown(around));
  }
  const Bounds world = whole_extent(state).grown(length);
  area = {glm::max(area.min, world.min), glm::min(area.max, world.max)};
  if (state.extent.empty() || area.empty() || area.min.y > area.max.y) return {};
  const Result<Terrain> terrain = survey_ledges(state, settings, area, search);
  if (!terrain) return fail(terrain.error());
  Filling filling(*this, *terrain, area, changed);
  Result<void> linked = filling.link_ledges();
  if (linked) linked = filling.link_ladders();
  return linked ? filling.link_movers() : linked;
}

}  // namespace wend::jumps
