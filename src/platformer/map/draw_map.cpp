#include <array>
#include <bit>
#include <string>

#include "platformer/jumps/trip.hpp"
#include "platformer/map/map_state.hpp"

namespace wend {
namespace {

using namespace platforms;

constexpr Color open_color{90, 220, 120};
constexpr Color unfit_color{120, 126, 138};
constexpr Color closed_color{235, 60, 60};
constexpr Color link_color{110, 190, 255};
constexpr Color loose_color{255, 90, 200};
/// None is like the colours above.
constexpr std::array<Color, 6> tag_colors{
    {{240, 110, 210}, {250, 230, 80}, {80, 110, 255}, {255, 170, 110}, {165, 115, 230}, {255, 205, 220}}};
constexpr std::uint8_t out_of_reach_opacity = 50;

class Painter {
 public:
  Painter(const MapState& map, const PathFilter2& filter) : map_(map), filter_(filter) {}

  void segment(std::uint32_t surface, std::uint32_t number) {
    const auto stroke = [&](const Piece& piece, Color color, float width, const std::string& meaning) {
      line(map_.position({surface, number, piece.from}), map_.position({surface, number, piece.to}), color, width);
      explain(meaning, color);
    };
    const Tariff tariff(filter_.costs, map_.blocked);
    const double length = map_.instance(surface).segment(number).length();
    double at = 0;
    for (const Piece& piece : meter_.ground(map_, surface, number, body_of(filter_))) {
      if (piece.from > at + foot_slack) stroke({at, piece.from, {}}, unfit_color, 1, "Too steep or too tight");
      at = piece.to;
      if (tariff.closes(piece.tags)) {
        stroke(piece, closed_color, 4, "Forbidden: " + names_of(piece.tags));
      } else if (piece.tags.empty()) {
        stroke(piece, open_color, 2, "Ground");
      } else {
        const auto first = static_cast<std::size_t>(std::countr_zero(piece.tags.bits()));
        stroke(piece, tag_colors[first % tag_colors.size()], 4, names_of(piece.tags));
      }
    }
    if (length > at + foot_slack) stroke({at, length, {}}, unfit_color, 1, "Too steep or too tight");
  }

  void link(const MapLink& link) {
    const bool open = link.given.enabled && !Tariff(filter_.costs, map_.blocked).closes(link.given.tags);
    const std::optional<double> ladder = link.given.kind == StepKind::climb ? map_.ladder_x(link) : std::nullopt;
    std::optional<DVec2> before;
    DVec2 heading{0};
    for (std::size_t number = 0; number < link.points.size(); ++number) {
      const MapLink::Point& point = link.points[number];
      if (point.port == none) {
        if (!point.named) shapes.labels.push_back({{link.given.points[number], 0}, "Loose link", loose_color});
        continue;
      }
      DVec2 at = map_.position(map_.graph.stop(map_.graph.port(point.port).stop));
      if (before) {
        Color color = open ? link_color : closed_color;
        if (glm::distance(*before, at) > link.given.reach) color.a = out_of_reach_opacity;
        heading = link.trip ? arc(*link.trip, *before, at, color) : way(*before, at, ladder, color) / 8.0;
        explain(open ? "Link" : "Closed link", open ? link_color : closed_color);
      }
      before = at;
    }
    if (!link.given.one_way || !before) return;
    for (const double side : {-0.4, 0.4}) {
      line(*before, *before - heading + DVec2(-heading.y, heading.x) * side, open ? link_color : closed_color, 1);
    }
  }

  DebugShapes shapes;

 private:
  void line(DVec2 from, DVec2 to, Color color, float width) {
    shapes.lines.push_back({{from, 0}, {to, 0}, color, width});
  }

  /// Straight, or across to a ladder, along it and across again. Gives the last leg.
  DVec2 way(DVec2 from, DVec2 to, std::optional<double> ladder, Color color) {
    DVec2 leg{0};
    for (const DVec2 next : {ladder ? DVec2(*ladder, from.y) : from, ladder ? DVec2(*ladder, to.y) : from, to}) {
      if (next == from) continue;
      line(from, next, color, 1);
      leg = next - from;
      from = next;
    }
    return leg;
  }

  /// Gives an arrowhead's length and direction. An end that moves is shown where it is at the next flight's time.
  DVec2 arc(const jumps::Trip& trip, DVec2 from, DVec2& to, Color color) {
    const jumps::Trip::Run& run = *trip.next(map_.time).run;
    const Flight& flight = run.flight;
    if (trip.rides) from = flight.take_off;
    to = flight.landing() - run.overshoot;
    line(from, flight.take_off, color, 1);
    DVec2 last = flight.take_off;
    DVec2 heading{0};
    for (const Flight::Tick& tick : flight.ticks) {
      line(last, tick.position, color, 1);
      if (tick.position != last) heading = glm::normalize(tick.position - last);
      last = tick.position;
    }
    line(last, to, color, 1);
    return heading * std::min(glm::distance(from, to) / 8, filter_.agent_height / 2);
  }

  void explain(const std::string& text, Color color) {
    if (std::ranges::find(shapes.legend, text, &DebugShapes::LegendEntry::text) != shapes.legend.end()) return;
    shapes.legend.push_back({text, color});
  }

  [[nodiscard]] std::string names_of(TagSet tags) const {
    const std::span<const std::string> names = map_.tag_names.names();
    std::string text;
    for (std::uint64_t bits = tags.bits(); bits != 0; bits &= bits - 1) {
      const auto index = static_cast<std::size_t>(std::countr_zero(bits));
      if (!text.empty()) text += ", ";
      text += index < names.size() ? names[index] : "tag " + std::to_string(index);
    }
    return text;
  }

  const MapState& map_;
  PathFilter2 filter_;
  GroundMeter meter_;
};

}  // namespace

DebugShapes PlatformMap::draw(const PathFilter2& filter) const {
  if (!valid(filter)) return {};
  Painter painter(*state_, filter);
  state_->surfaces.for_each([&](SurfaceId id, const Instance& instance) {
    for (std::uint32_t number = 0; number < instance.heads.size(); ++number) painter.segment(id.index, number);
  });
  state_->links.for_each([&](LinkId /*id*/, const MapLink& link) { painter.link(link); });
  return std::move(painter.shapes);
}

}  // namespace wend
