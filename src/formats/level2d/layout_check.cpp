#include "formats/level2d/layout_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace wend::level2d {
namespace {

bool is_point(DVec2 point) { return is_length(std::abs(point.x)) && is_length(std::abs(point.y)); }

template <class Item, class IsGood>
Result<void> check_each(const std::vector<Item>& items, std::string_view kind, const IsGood& is_good) {
  const auto bad = std::ranges::find_if_not(items, is_good);
  if (bad == items.end()) return {};
  std::string name = fmt::to_string(bad - items.begin() + 1);
  if constexpr (requires { bad->name; }) {
    if (!bad->name.empty()) name = fmt::format("\"{}\"", bad->name);
  }
  return fail(ErrorCode::invalid_argument,
              fmt::format("{} {} has a value out of range; keep its places, sizes and times within {:g}", kind, name,
                          max_layout_length));
}

}  // namespace

Result<void> check_layout(const Layout2& layout) {
  using std::ranges::all_of;
  const auto is_part = [&](std::uint32_t part) { return part < layout.parts.size(); };
  const auto are_known = [&](TagSet tags) {
    return layout.tags.names().size() == max_tags || tags.bits() >> layout.tags.names().size() == 0;
  };
  const auto good_part = [](const Layout2::Part& part) {
    const Route2& route = part.route;
    return !route.stops.empty() && all_of(route.stops, is_point) && is_length(route.speed) && route.speed > 0 &&
           is_length(route.wait);
  };
  const auto good_ladder = [](const Ladder& ladder) {
    return is_point(ladder.bottom) && is_length(ladder.height) && is_length(ladder.width);
  };
  const auto good_link = [&](const Layout2::NamedLink& named) {
    return named.link.validate() && named.shape.validate() && are_known(named.link.tags) && all_of(named.on, is_part) &&
           (named.on.empty() || named.on.size() == named.link.points.size());
  };
  const auto good_marker = [&](const Layout2::Marker& marker) {
    return marker.outline.size() >= 3 && all_of(marker.outline, is_point) && are_known(marker.tags) &&
           is_part(marker.on);
  };
  const auto good_spawn = [](const Layout2::Spawn& spawn) { return is_point(spawn.position); };
  return check_each(layout.parts, "the route of platform", good_part)
      .and_then([&] { return check_each(layout.ladders, "ladder", good_ladder); })
      .and_then([&] { return check_each(layout.links, "link", good_link); })
      .and_then([&] { return check_each(layout.markers, "marker", good_marker); })
      .and_then([&] { return check_each(layout.spawns, "spawn", good_spawn); });
}

}  // namespace wend::level2d
