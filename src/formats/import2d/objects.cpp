#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/import/limits.hpp"
#include "formats/import/text.hpp"
#include "formats/import2d/builders.hpp"
#include "formats/import2d/readers.hpp"
#include "formats/picture/polygon.hpp"
#include "formats/settings/apply_setting.hpp"

namespace wend::import2d {
namespace {

using importing::in_quotes;
using importing::reject;

constexpr std::size_t max_marker_corners = 1024;

std::vector<DVec2> upright_points(const Shape& shape, DVec2 origin) {
  std::vector<DVec2> points;
  for (const DVec2 point : shape.points) {
    if (points.empty() || points.back() != upright(point - origin)) points.push_back(upright(point - origin));
  }
  return points;
}

void add_shape(const Shape& shape, bool one_way, DVec2 origin, std::vector<ColliderShape>& shapes) {
  std::vector<DVec2> points = upright_points(shape, origin);
  if (points.size() < 2) return;
  // A polyline that ends where it starts encloses something.
  const bool ring = points.size() > 3 && points.front() == points.back();
  if (ring) points.pop_back();
  const bool open = !ring && (!shape.closed || points.size() == 2);
  if (open && one_way) {
    shapes.emplace_back(OneWayCollider{std::move(points)});
  } else if (open) {
    shapes.emplace_back(ChainCollider{std::move(points)});
  } else if (!one_way) {
    shapes.emplace_back(PolygonCollider{std::move(points), {}});
  } else {
    if (picture::signed_area(points) > 0) std::ranges::reverse(points);
    for (std::size_t i = 0; i < points.size(); ++i) {  // Clockwise, so the top runs to the right.
      const DVec2 next = points[(i + 1) % points.size()];
      if (next.x > points[i].x) shapes.emplace_back(OneWayCollider{{points[i], next}});
    }
  }
}

DVec2 feet_of(const Item& item) {
  const Bounds box = item.shape.bounds();
  return upright({(box.min.x + box.max.x) / 2, box.max.y});
}

std::optional<double> number_of(const Item& item, Names names) {
  const std::optional<std::string> text = property_of(item.traits, names);
  if (!text) return std::nullopt;
  const std::optional<double> number = parse_number(*text);
  if (!number || !(std::abs(*number) <= max_coordinate_2d)) {
    reject(ErrorCode::invalid_data,
           fmt::format("its property {} is {}; give a number within 1e7", *names.begin(), in_quotes(*text)));
  }
  return number;
}

std::optional<StepKind> step_kind_in(const std::string& name) {
  if (has_word(name, {"teleport", "teleporter", "portal", "warp"})) return StepKind::teleport;
  if (has_word(name, {"fall", "drop"})) return StepKind::fall;
  if (has_word(name, {"climb", "ladder"})) return StepKind::climb;
  if (has_word(name, {"elevator", "lift"})) return StepKind::elevator;
  if (has_word(name, {"jump"})) return StepKind::jump;
  if (has_word(name, {"walk"})) return StepKind::walk;
  return std::nullopt;
}

/// How far an item goes up, down, right and left to reach its boundaries, as Arcade has them: in the game's pixels,
/// from the map's lower left corner. A distance is negative if it starts past that boundary.
std::vector<std::pair<DVec2, double>> boundary_trips(const Item& item, const Layer& layer, double scale) {
  const Bounds box = item.shape.bounds();
  std::vector<std::pair<DVec2, double>> trips;
  const auto add = [&](std::string_view name, DVec2 heading, DVec2 edge) {
    const std::optional<double> given = parse_number(property_of(item.traits, {name}).value_or(""));
    if (!given || !(std::abs(*given) <= max_coordinate_2d)) return;
    trips.emplace_back(heading, glm::dot(layer.map_corner + DVec2(*given, -*given) / scale - edge, heading));
  };
  add("boundarytop", {0, -1}, box.min);
  add("boundarybottom", {0, 1}, box.max);
  add("boundaryright", {1, 0}, box.max);
  add("boundaryleft", {-1, 0}, box.min);
  return trips;
}

/// The file does not hold the scale at which the game draws it. This is the first of the usual ones at which the fewest
/// objects, enemies included, start outside their boundaries.
double guess_scale(const Sketch& sketch) {
  return std::ranges::min({1.0, 0.5, 2.0, 0.25, 3.0, 4.0}, {}, [&sketch](double scale) {
    std::size_t outside = 0;
    for (const Layer& layer : sketch.layers) {
      for (const Item& item : layer.items) {
        if (!layer.cells.empty() || item.shape.points.empty()) continue;
        for (const auto& [heading, distance] : boundary_trips(item, layer, scale)) outside += distance < -1 ? 1 : 0;
      }
    }
    return outside;
  });
}

/// 0 for the player, 1 for any other start, and 2 for an enemy.
int spawn_rank(const Item& item, const Layer& layer) {
  for (const std::string& name : {item.traits.name + " " + item.traits.type, layer.name()}) {
    if (has_word(name, {"enemy", "enemies", "mob", "npc", "monster"})) return 2;
    if (has_word(name, {"player", "hero"})) return 0;
  }
  return 1;
}

}  // namespace

void set_kind(const std::string& name, Layout2::NamedLink& named) {
  std::vector<std::string> words = words_of(name);
  std::erase_if(words, [](const std::string& word) {
    return has_word(word, {"link", "navlink", "nav", "path", "ai", "off", "mesh", "one", "two", "way", "oneway", "up",
                           "down", "through", "point", "true", "false", "1", "0"});
  });
  if (words.empty()) return;
  const std::optional<StepKind> built_in = words.size() == 1 ? step_kind_in(words.front()) : std::nullopt;
  named.link.kind = built_in.value_or(StepKind::custom);
  named.custom_kind = built_in ? "" : importing::clean_name(importing::trimmed(name));
}

std::vector<ColliderShape> colliders_of(const Item& item, bool one_way, DVec2 origin) {
  std::vector<ColliderShape> shapes;
  if (item.pieces.empty()) add_shape(item.shape, one_way, origin, shapes);
  for (const Piece& piece : item.pieces) {
    const Kind kind = meaning_of(piece.traits, "").kind;
    if (kind == Kind::unknown || is_ground(kind))
      add_shape(piece.shape, one_way || kind == Kind::one_way, origin, shapes);
  }
  return shapes;
}

TagSet tag_set(const std::vector<std::string>& names, TagNames& tags) {
  TagSet set;
  for (const std::string& name : names) {
    const Result<Tag> tag = tags.add(name);
    if (!tag) reject(tag.error().code, tag.error().message);
    set.set(*tag);
  }
  return set;
}

Ladder ladder_in(const Bounds& bounds) {
  const DVec2 size = bounds.max - bounds.min;
  return {upright({bounds.min.x + size.x / 2, bounds.max.y}), size.y, size.x};
}

Layout2::Marker marker_of(std::string name, const Shape& shape, TagSet tags, DVec2 origin) {
  std::vector<DVec2> outline = upright_points(shape, origin);
  if (!shape.closed || outline.size() < 3 || outline.size() > max_marker_corners) {
    const Bounds box = shape.bounds();
    outline = upright_points(Shape::box(box.min - 0.5, box.max + 0.5), origin);
  }
  return {std::move(name), std::move(outline), tags, 0};
}

ObjectBuilder::ObjectBuilder(const Sketch& sketch, ImportedLevel2& level) : sketch_(&sketch), level_(&level) {
  for (const Layer& layer : sketch.layers) {
    for (const Item& item : layer.items) {
      if (!item.id.empty() && !item.shape.points.empty()) by_id_.emplace(std::pair(item.map, item.id), &item);
    }
  }
}

const Item* ObjectBuilder::target_of(const Item& item) const {
  for (const std::string& id : item.targets) {
    if (const auto found = by_id_.find({item.map, id}); found != by_id_.end() && found->second != &item)
      return found->second;
  }
  return nullptr;
}

/// How far it has moved at each stop, there and back.
std::vector<DVec2> ObjectBuilder::stops_of(const Item& item) const {
  std::vector<DVec2> stops{DVec2(0)};
  const Item* target = target_of(item);
  const DVec2 shift(number_of(item, {"dx", "movex"}).value_or(0), number_of(item, {"dy", "movey"}).value_or(0));
  if (target != nullptr && target->shape.points.size() > 1 &&
      (target->shape.is_line() || target->traits.type != item.traits.type)) {
    const std::vector<DVec2>& points = target->shape.points;
    for (std::size_t i = 1; i < points.size(); ++i) stops.push_back(points[i] - points.front());
    if (target->shape.is_area()) return stops;
  } else if (target != nullptr) {
    stops.push_back(target->origin - item.origin);
  } else if (shift != DVec2(0)) {
    stops.push_back(shift);
  } else {
    stops.insert(stops.end(), item.path.begin(), item.path.end());
  }
  for (std::size_t i = stops.size() - 1; i-- > 1;) stops.push_back(stops[i]);
  return stops;
}

Route2 ObjectBuilder::route_of(const Item& item, const Layer& layer) {
  constexpr double frames_a_second = 60;
  constexpr double least_scale = 0.01;
  Route2 route{stops_of(item), 2 * sketch_->tile_size, std::max(number_of(item, {"wait"}).value_or(0), 0.0)};
  DVec2 change(number_of(item, {"changex"}).value_or(0), -number_of(item, {"changey"}).value_or(0));
  if (route.stops.size() == 1 && number_of(item, {"boundarytop", "boundarybottom", "boundaryright", "boundaryleft"})) {
    const std::optional<double> given = number_of(item, {"boundaryscale"});
    if (given.value_or(1) < least_scale) reject(ErrorCode::invalid_data, "its boundary_scale is under 0.01; raise it");
    if (!given && !guessed_scale_) guessed_scale_ = guess_scale(*sketch_);
    const double scale = given ? *given : *guessed_scale_;
    for (const auto& [heading, distance] : boundary_trips(item, layer, scale)) {
      const bool goes_first = glm::dot(heading, change) > 0;
      route.stops.insert(goes_first ? route.stops.begin() + 1 : route.stops.end(), heading * distance);
    }
    change /= scale;
  }
  routes_.spend_points(route.stops.size());
  for (DVec2& stop : route.stops) stop = upright(item.origin + stop);
  const double speed = std::abs(number_of(item, {"speed"}).value_or(frames_a_second * glm::length(change)));
  if (speed > 0) route.speed = speed;
  return route;
}

void ObjectBuilder::add_platform(const Item& item, const Layer& layer, Colliders colliders, TagSet tags) {
  Layout2& layout = level_->layout;
  importing::check_limit(layout.parts.size(), max_platforms, "moving platforms");
  level_->colliders.push_back(std::move(colliders));
  if (!tags.empty()) {
    layout.markers.push_back(marker_of("", item.shape, tags, item.origin));
    layout.markers.back().on = static_cast<std::uint32_t>(layout.parts.size());
  }
  const std::string& name = !item.traits.name.empty() ? item.traits.name : item.traits.type;
  layout.parts.push_back(
      {name.empty() ? fmt::format("platform {}", layout.parts.size()) : name, route_of(item, layer)});
}

void ObjectBuilder::add(TilePlatform platform, const Layer& layer) {
  add_platform(platform.outline, layer, {{}, {std::move(platform.grid)}}, tag_set(platform.tags, level_->layout.tags));
}

void ObjectBuilder::finish() {
  for (auto& [rank, spawn] : spawns_) level_->layout.spawns.push_back(std::move(spawn));
  if (guessed_scale_) {
    level_->warnings.push_back(
        fmt::format("the platforms' boundaries are read as if the game drew the map at a scale of {}, which best puts "
                    "objects between theirs; a property boundary_scale on a platform sets it",
                    *guessed_scale_));
  }
  const auto platforms = std::span(level_->layout.parts).subspan(1);
  const auto stands_still = [](const Layout2::Part& part) { return part.route.stops.size() == 1; };
  if (const auto count = std::ranges::count_if(platforms, stands_still); count > 0) {
    level_->warnings.push_back(fmt::format(
        "the moving platform {} has no route{}, so it is a surface that stands still until the game or a script moves "
        "it; for a route, give it the properties dx and dy",
        in_quotes(std::ranges::find_if(platforms, stands_still)->name),
        count > 1 ? fmt::format(" (like {} more)", count - 1) : ""));
  }
}

bool ObjectBuilder::add_link(const Item& item, const Layer& layer, TagSet tags) {
  Layout2::NamedLink named{item.traits.name, {.tags = tags}};
  Link2& link = named.link;
  const Item* target = target_of(item);
  if (item.shape.is_line()) {
    link.points = upright_points(item.shape, DVec2(0));
  } else {
    link.points.push_back(feet_of(item));
    if (target != nullptr) link.points.push_back(feet_of(*target));
    for (const DVec2 offset : item.path) link.points.push_back(feet_of(item) + upright(offset));
  }
  if (link.points.size() < 2) return false;
  std::optional<StepKind> named_kind;
  for (const std::string& name : {item.traits.type, item.traits.name, layer.name()}) {
    if (!named_kind) named_kind = step_kind_in(name);
  }
  if (named_kind) {
    link.kind = *named_kind;
  } else {
    set_kind(item.traits.type, named);
  }
  set_kind(property_of(item.traits, {"kind", "type", "link"}).value_or(""), named);
  const std::optional<std::string> one_way = property_of(item.traits, {"oneway"});
  link.one_way = one_way ? is_true(*one_way) : link.kind == StepKind::fall || !item.shape.is_line();
  link.enabled = is_true(property_of(item.traits, {"enabled"}).value_or("true"));
  link.cost = number_of(item, {"cost"});
  link.wait = number_of(item, {"wait"}).value_or(0);
  link.clearance = number_of(item, {"clearance"}).value_or(link.clearance);
  if (const Result<void> valid = link.validate(); !valid) reject(ErrorCode::invalid_data, valid.error().message);
  level_->layout.links.push_back(std::move(named));
  return true;
}

void ObjectBuilder::add(const Item& item, const Layer& layer, Meaning& verdict) {
  const Traits& traits = item.traits;
  const bool is_marker = has_word(traits.type, {"marker"}) || has_word(layer.name(), {"marker", "tag"});
  if (is_marker && verdict.tags.empty() && !traits.name.empty() && verdict.evidence != Evidence::property) {
    verdict.tags.push_back(traits.name);
  }
  const bool has_extent = item.shape.points.size() > 1;
  if (item.shape.points.empty() || (!has_extent && verdict.kind != Kind::link && verdict.kind != Kind::spawn)) {
    verdict.kind = Kind::passable;
    verdict.tags.clear();
    return;
  }
  const TagSet tags = tag_set(verdict.tags, level_->layout.tags);
  const std::string name = !traits.name.empty() ? traits.name : traits.type;
  const Bounds box = item.shape.bounds();
  // A line that is called a lift, or a climb that is not upright, is a link.
  const bool upright_line = box.max.x - box.min.x < sketch_->tile_size / 2;
  if (item.shape.is_line() && ((verdict.kind == Kind::moving && target_of(item) == nullptr &&
                                step_kind_in(traits.name + " " + traits.type) == StepKind::elevator) ||
                               (verdict.kind == Kind::ladder && !upright_line))) {
    verdict.kind = Kind::link;
  }
  // The line that a platform follows often lies in the platforms' layer.
  if (verdict.kind == Kind::moving && item.shape.is_line() && stops_of(item).size() == 1 && !says_moving(traits)) {
    verdict.kind = Kind::passable;
  }

  if (verdict.kind == Kind::link && add_link(item, layer, tags)) return;
  if (verdict.kind == Kind::link) verdict.kind = Kind::passable;
  if (verdict.kind == Kind::moving) {
    const bool one_way = verdict.one_way || is_true(property_of(traits, {"oneway", "isoneway"}).value_or(""));
    Colliders colliders;
    for (ColliderShape& shape : colliders_of(item, one_way, item.origin))
      colliders.shapes.push_back({std::move(shape)});
    return add_platform(item, layer, std::move(colliders), tags);
  }
  if (verdict.kind == Kind::spawn) {
    spawns_.emplace(spawn_rank(item, layer), Layout2::Spawn{name.empty() ? layer.name() : name, feet_of(item)});
  }
  if (verdict.kind == Kind::ladder) level_->layout.ladders.push_back(ladder_in(box));
  if (is_ground(verdict.kind)) {
    for (ColliderShape& shape : colliders_of(item, verdict.kind == Kind::one_way, DVec2(0))) {
      level_->colliders.front().shapes.push_back({std::move(shape)});
    }
  }
  if (!tags.empty() && has_extent) level_->layout.markers.push_back(marker_of(traits.name, item.shape, tags));
}

}  // namespace wend::import2d
