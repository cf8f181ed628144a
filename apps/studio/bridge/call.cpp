#include "bridge/call.hpp"

#include <cstdint>
#include <utility>

/// In imports.js.
extern "C" void wend_report_progress(double done);

namespace wend::studio {
namespace {

Json channels_of(Color color) { return Json::array({color.r, color.g, color.b, color.a}); }

}  // namespace

Call::Call(Json arguments) : arguments_(std::move(arguments)) {}

bool Call::has(const char* name) const { return arguments_.contains(name) && !arguments_.at(name).is_null(); }

std::string Call::text(const char* name) const { return arguments_.at(name).get<std::string>(); }

DVec3 Call::point(const char* name) const {
  const auto numbers = arguments_.at(name).get<std::vector<double>>();
  return {numbers.at(0), numbers.at(1), numbers.size() > 2 ? numbers[2] : 0};
}

std::vector<Setting> Call::settings() const {
  std::vector<Setting> settings;
  for (const Json& setting : arguments_.at("settings")) {
    settings.push_back({setting.at("name").get<std::string>(), setting.at("value").get<std::string>()});
  }
  return settings;
}

BakeOptions Call::bake_options() {
  return {.progress = [](double done) {
    wend_report_progress(done);
    return true;
  }};
}

Json Call::blob(const void* data, std::size_t size) {
  return {{"$address", reinterpret_cast<std::uintptr_t>(data)}, {"$size", size}};
}

Json Call::pack(const DebugShapes& shapes) {
  // A float cannot hold a millimetre far from the world's origin, so points are told from a whole unit near them.
  const Box bounds = bounds_of(shapes);
  const DVec3 origin = bounds.empty() ? DVec3(0) : glm::round(bounds.centre());
  std::vector<glm::vec3> corners;
  std::vector<Color> corner_colors;
  corners.reserve(3 * shapes.triangles.size());
  corner_colors.reserve(3 * shapes.triangles.size());
  for (const DebugShapes::Triangle& triangle : shapes.triangles) {
    for (const DVec3& corner : triangle.corners) corners.emplace_back(corner - origin);
    corner_colors.insert(corner_colors.end(), 3, triangle.color);
  }
  std::vector<glm::vec3> ends;
  std::vector<Color> line_colors;
  std::vector<float> widths;
  for (const DebugShapes::Line& line : shapes.lines) {
    ends.emplace_back(line.from - origin);
    ends.emplace_back(line.to - origin);
    line_colors.push_back(line.color);
    widths.push_back(line.width);
  }
  Json labels = Json::array();
  for (const DebugShapes::Label& label : shapes.labels) {
    labels.push_back(
        {{"position", json_of(label.position)}, {"text", label.text}, {"color", channels_of(label.color)}});
  }
  Json legend = Json::array();
  for (const DebugShapes::LegendEntry& entry : shapes.legend) {
    legend.push_back({{"text", entry.text}, {"color", channels_of(entry.color)}});
  }
  return {{"origin", json_of(origin)},
          {"bounds", json_of(bounds)},
          {"corners", attach(std::move(corners))},
          {"corner_colors", attach(std::move(corner_colors))},
          {"line_ends", attach(std::move(ends))},
          {"line_colors", attach(std::move(line_colors))},
          {"line_widths", attach(std::move(widths))},
          {"labels", std::move(labels)},
          {"legend", std::move(legend)}};
}

Box bounds_of(const DebugShapes& shapes) {
  Box bounds;
  for (const DebugShapes::Triangle& triangle : shapes.triangles) {
    for (const DVec3& corner : triangle.corners) bounds.add(corner);
  }
  for (const DebugShapes::Line& line : shapes.lines) {
    bounds.add(line.from);
    bounds.add(line.to);
  }
  return bounds;
}

Json json_of(const Box& box) {
  return box.empty() ? Json() : Json{{"min", json_of(box.min)}, {"max", json_of(box.max)}};
}

Json json_of(const std::vector<Setting>& settings) {
  Json list = Json::array();
  for (const Setting& setting : settings) list.push_back({{"name", setting.name}, {"value", setting.value}});
  return list;
}

}  // namespace wend::studio
