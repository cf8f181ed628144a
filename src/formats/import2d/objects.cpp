#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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

}  // namespace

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

Layout2::Ladder ladder_in(const Bounds& bounds) {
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
      if (!item.id.empty() && !item.shape.points.empty()) by_id_.emplace(item.id, &item);
    }
  }
}

const Item* ObjectBuilder::target_of(const Item& item) const {
  for (const std::string& id : item.targets) {
    if (const auto found = by_id_.find(id); found != by_id_.end() && found->second != &item) return found->second;
  }
  return nullptr;
}

/// How far it has moved at each stop, there and back.
std::vector<DVec2> ObjectBuilder::route_of(const Item& item, const std::string& name) const {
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
  } else if (!item.path.empty()) {
    stops.insert(stops.end(), item.path.begin(), item.path.end());
  } else {
    // Arcade's boundaries, which count up from the bottom of the map.
    const Bounds box = item.shape.bounds();
    if (const auto top = number_of(item, {"boundarytop"})) stops.emplace_back(0, sketch_->height - *top - box.min.y);
    if (const auto low = number_of(item, {"boundarybottom"})) stops.emplace_back(0, sketch_->height - *low - box.max.y);
    if (const auto right = number_of(item, {"boundaryright"})) stops.emplace_back(*right - box.max.x, 0);
    if (const auto left = number_of(item, {"boundaryleft"})) stops.emplace_back(*left - box.min.x, 0);
    level_->warnings.push_back(fmt::format(
        "the moving platform {} {}", in_quotes(name),
        stops.size() > 1 ? "has boundaries that are read as map pixels, which is wrong if the game scales the map"
                         : "has no route, so it stands still; give it a property that refers to a point or polyline"));
    return stops;
  }
  for (std::size_t i = stops.size() - 1; i-- > 1;) stops.push_back(stops[i]);
  return stops;
}

void ObjectBuilder::add_platform(const Item& item, const std::string& name, TagSet tags) {
  constexpr double frames_a_second = 60;
  Route2 route{route_of(item, name), 2 * sketch_->tile_size, std::max(number_of(item, {"wait"}).value_or(0), 0.0)};
  for (DVec2& stop : route.stops) stop = upright(item.origin + stop);
  const DVec2 change(number_of(item, {"changex"}).value_or(0), number_of(item, {"changey"}).value_or(0));
  const double speed = std::abs(number_of(item, {"speed"}).value_or(frames_a_second * glm::length(change)));
  if (speed > 0) route.speed = speed;

  const bool one_way = is_true(property_of(item.traits, {"oneway", "isoneway"}).value_or(""));
  Colliders& colliders = level_->colliders.emplace_back();
  for (ColliderShape& shape : colliders_of(item, one_way, item.origin)) colliders.shapes.push_back({std::move(shape)});
  if (!tags.empty()) {
    level_->layout.markers.push_back(marker_of("", item.shape, tags, item.origin));
    level_->layout.markers.back().on = static_cast<std::uint32_t>(level_->layout.parts.size());
  }
  level_->layout.parts.push_back({name, std::move(route)});
}

bool ObjectBuilder::add_link(const Item& item, const Layer& layer, TagSet tags) {
  Link2 link{.tags = tags};
  const Item* target = target_of(item);
  if (item.shape.is_line()) {
    link.points = upright_points(item.shape, DVec2(0));
  } else {
    link.points.push_back(feet_of(item));
    if (target != nullptr) link.points.push_back(feet_of(*target));
    for (const DVec2 offset : item.path) link.points.push_back(feet_of(item) + upright(offset));
  }
  if (link.points.size() < 2) return false;
  const std::string kind = property_of(item.traits, {"kind", "type", "link"}).value_or("");
  for (const std::string& name : {layer.name(), item.traits.name, item.traits.type, kind}) {
    link.kind = step_kind_in(name).value_or(link.kind);
  }
  const std::optional<std::string> one_way = property_of(item.traits, {"oneway"});
  link.one_way = one_way ? is_true(*one_way) : link.kind == StepKind::fall || !item.shape.is_line();
  link.enabled = is_true(property_of(item.traits, {"enabled"}).value_or("true"));
  link.cost = number_of(item, {"cost"});
  link.wait = number_of(item, {"wait"}).value_or(0);
  link.clearance = number_of(item, {"clearance"}).value_or(link.clearance);
  if (const Result<void> valid = link.validate(); !valid) reject(ErrorCode::invalid_data, valid.error().message);
  level_->layout.links.push_back({item.traits.name, std::move(link), {}});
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
  if (verdict.kind == Kind::moving && item.shape.is_line() && target_of(item) == nullptr) verdict.kind = Kind::passable;

  if (verdict.kind == Kind::link && add_link(item, layer, tags)) return;
  if (verdict.kind == Kind::link) verdict.kind = Kind::passable;
  if (verdict.kind == Kind::moving) {
    return add_platform(item, name.empty() ? fmt::format("platform {}", level_->layout.parts.size()) : name, tags);
  }
  if (verdict.kind == Kind::spawn) level_->layout.spawns.push_back({name, feet_of(item)});
  if (verdict.kind == Kind::ladder) level_->layout.ladders.push_back(ladder_in(box));
  if (is_ground(verdict.kind)) {
    for (ColliderShape& shape : colliders_of(item, verdict.kind == Kind::one_way, DVec2(0))) {
      level_->colliders.front().shapes.push_back({std::move(shape)});
    }
  }
  if (!tags.empty() && has_extent) level_->layout.markers.push_back(marker_of(traits.name, item.shape, tags));
}

}  // namespace wend::import2d
