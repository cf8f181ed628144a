#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "formats/import/assimp/xml.hpp"
#include "formats/import/text.hpp"
#include "formats/import2d/allowance.hpp"
#include "formats/import2d/conventions.hpp"
#include "formats/import2d/readers.hpp"
#include "formats/settings/apply_setting.hpp"

namespace wend::import2d {
namespace {

using nlohmann::json;
/// Text where it is no number, for the reader to complain of if it needs one.
json number_of(std::string_view text) {
  const std::optional<double> number = parse_number(importing::trimmed(text));
  return number ? json(*number) : json(text);
}

json points_of(std::string_view text) {
  json points = json::array();
  for (text = importing::trimmed(text); !text.empty();) {
    const std::string_view pair = text.substr(0, text.find_first_of(" \t\r\n"));
    const std::size_t comma = pair.find(',');
    points.push_back({{"x", number_of(pair.substr(0, comma))},
                      {"y", number_of(comma == std::string_view::npos ? "" : pair.substr(comma + 1))}});
    text = importing::trimmed(text.substr(pair.size()));
  }
  return points;
}

std::string text_of(const pugi::xml_node& node) {
  std::string text;
  for (const pugi::xml_node& child : node.children()) text += child.value();
  return text;
}

json attributes_of(const pugi::xml_node& node) {
  json result = json::object();
  for (const pugi::xml_attribute& attribute : node.attributes()) {
    const bool is_text = among(attribute.name(), {"name", "type", "class", "value", "source", "template"});
    result[attribute.name()] = is_text ? json(attribute.value()) : number_of(attribute.value());
  }
  return result;
}

json tiles_of(const pugi::xml_node& node, bool encoded) {
  if (encoded) return text_of(node);
  json tiles = json::array();
  for (const pugi::xml_node& tile : node.children("tile"))
    tiles.push_back(number_of(tile.attribute("gid").as_string("0")));
  return tiles;
}

void add_data(const pugi::xml_node& data, json& layer) {
  layer["encoding"] = data.attribute("encoding").value();
  layer["compression"] = data.attribute("compression").value();
  const bool encoded = !data.attribute("encoding").empty();
  for (const pugi::xml_node& chunk : data.children("chunk")) {
    json entry = attributes_of(chunk);
    entry["data"] = tiles_of(chunk, encoded);
    layer["chunks"].push_back(std::move(entry));
  }
  if (!layer.contains("chunks")) layer["data"] = tiles_of(data, encoded);
}

json convert(const pugi::xml_node& node, std::size_t depth);

void add_child(std::string_view parent, const pugi::xml_node& child, std::size_t depth, json& result) {
  const std::string name = child.name();
  if (name == "properties") {
    json& list = result["properties"] = json::array();
    for (const pugi::xml_node& property : child.children("property")) {
      json entry = convert(property, depth);
      if (!entry.contains("value")) entry["value"] = text_of(property);
      list.push_back(std::move(entry));
    }
  } else if (name == "data") {
    add_data(child, result);
  } else if (name == "image") {
    const json image = attributes_of(child);
    result["image"] = image.value("source", json());
    result["imagewidth"] = image.value("width", json());
    result["imageheight"] = image.value("height", json());
  } else if (among(name, {"polygon", "polyline"})) {
    result[name] = points_of(child.attribute("points").value());
  } else if (among(name, {"ellipse", "capsule", "point", "text"})) {
    result[name] = true;
  } else if (name == "tileoffset" || parent == "template" || (parent == "tile" && name == "objectgroup")) {
    result[name] = convert(child, depth);
  } else if (among(name, {"layer", "objectgroup", "imagelayer", "group"})) {
    json layer = convert(child, depth);
    layer["type"] = name == "layer" ? "tilelayer" : name;
    result["layers"].push_back(std::move(layer));
  } else if (among(name, {"tileset", "tile", "object"})) {
    result[name + "s"].push_back(convert(child, depth));
  }
}

json convert(const pugi::xml_node& node, std::size_t depth) {
  if (depth > 2 * max_depth) {
    importing::reject(ErrorCode::limit_exceeded, fmt::format("groups nest more than {} deep; flatten them", max_depth));
  }
  json result = attributes_of(node);
  for (const char* list : {"layers", "tilesets", "tiles", "objects", "chunks"}) result.erase(list);
  for (const pugi::xml_node& child : node.children()) {
    if (child.type() == pugi::node_element) add_child(node.name(), child, depth + 1, result);
  }
  return result;
}

/// Counts before anything is parsed, since a tree takes many times the bytes of its text.
void check_tmx_limits(std::string_view text) {
  std::uint64_t values = 0;
  std::uint64_t objects = 0;
  Allowance allowance;
  for (std::size_t at = 0; at < text.size() && values <= importing::max_values; ++at) {
    if (text[at] != '<' && text[at] != '=') continue;
    const std::string_view rest = text.substr(at);
    if (!rest.starts_with("</")) ++values;
    if (rest.starts_with("<object") && !rest.starts_with("<objectg")) importing::check_object_count(++objects);
    if (!rest.starts_with("<poly")) continue;
    allowance.spend_points(std::ranges::count(rest.substr(0, rest.find('<', 1)), ','));
  }
  importing::check_limit(values, importing::max_values, "XML elements and attributes");
}

}  // namespace

JsonDocument tmx_as_json(std::string_view text) {
  check_tmx_limits(text);
  const std::string valid = importing::to_valid_utf8(text);
  pugi::xml_document document;
  if (!document.load_buffer(valid.data(), valid.size(), pugi::parse_default, pugi::encoding_utf8)) {
    (void)importing::outline_xml(valid);  // It names the line and the fault.
    importing::reject_damaged("the XML is corrupt");
  }
  json root = convert(document.document_element(), 0);
  root["type"] = document.document_element().name();
  return JsonDocument(std::make_shared<const json>(std::move(root)));
}

}  // namespace wend::import2d
