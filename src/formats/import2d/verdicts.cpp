#include "formats/import2d/verdicts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/import/pattern.hpp"
#include "formats/import/text.hpp"
#include "formats/import2d/allowance.hpp"

namespace wend::import2d {
namespace {

using importing::in_quotes;

constexpr std::array<std::string_view, 5> role_flags{"--ignore", "--solid", "--one-way", "--ladder", "--tag"};
constexpr std::array<Kind, 4> role_kinds{Kind::passable, Kind::solid, Kind::one_way, Kind::ladder};

// Solids that make up no more than this are odd ones, and say nothing of the rest.
constexpr double small_share = 0.2;

/// The name in `traits` that fits.
std::optional<std::string> match(std::u32string_view pattern, const Traits& traits) {
  const auto fits = [pattern](const std::string& name) {
    return !name.empty() && importing::matches(pattern, importing::fold_case(name));
  };
  if (fits(traits.name)) return traits.name;
  if (fits(traits.type)) return traits.type;
  const bool with_value = pattern.find(U'=') != std::u32string_view::npos;
  for (const Property& property : traits.properties) {
    if (with_value && fits(property.name + "=" + property.value)) return property.value;
    const bool off = property.value == "0" || squeezed(property.value) == "false";
    if (!with_value && !off && fits(property.name)) return property.name;
  }
  return std::nullopt;
}

std::optional<std::string> match_item(std::u32string_view pattern, const Item& item, const Layer& layer) {
  if (auto name = match(pattern, item.traits)) return name;
  if (item.value == 0) return std::nullopt;
  // By its number, alone or after its layer's name.
  for (const std::string& value : {fmt::to_string(item.value), item.traits.name}) {
    if (pattern == importing::fold_case(value) || pattern == importing::fold_case(layer.name() + ":" + value) ||
        pattern == importing::fold_case(layer.name() + "=" + value)) {
      return item.traits.name.empty() ? value : item.traits.name;
    }
  }
  return std::nullopt;
}

/// A layer's own meaning, or else that of the nearest group that has one.
Meaning meaning_of_layer(const Layer& layer) {
  Meaning meaning;
  for (const Traits& traits : layer.lineage) {
    const Meaning next = meaning_of(traits, "layer");
    const bool sure = meaning.kind == Kind::solid && meaning.evidence >= Evidence::collision;
    if (meaning.kind == Kind::unknown || (next.kind == Kind::decoration && !sure)) {
      const std::vector<std::string> tags = meaning.tags;
      meaning = next;
      if (next.kind != Kind::decoration) meaning.tags.insert(meaning.tags.end(), tags.begin(), tags.end());
    }
  }
  if (layer.parallax && meaning.evidence != Evidence::property) return {Kind::decoration};
  return meaning;
}

std::vector<std::size_t> use_counts(const Layer& layer) {
  std::vector<std::size_t> counts(layer.items.size(), layer.cells.empty() ? 1 : 0);
  for (const Cell& cell : layer.cells) ++counts[cell.item];
  return counts;
}

/// In tiles, with an object at least one high: how much of the layer has a meaning that `counts` takes.
template <class Counts>
double amount(const Layer& layer, const std::vector<Meaning>& meanings, double tile_size, Counts counts) {
  const std::vector<std::size_t> uses = use_counts(layer);
  double sum = 0;
  for (std::size_t i = 0; i < meanings.size(); ++i) {
    if (!counts(meanings[i])) continue;
    DVec2 size(1);
    if (layer.cells.empty() && !layer.items[i].shape.points.empty()) {
      const Bounds box = layer.items[i].shape.bounds();
      size = glm::max((box.max - box.min) / tile_size, 1.0);
    }
    sum += static_cast<double>(uses[i]) * size.x * size.y;
  }
  return sum;
}

/// Whether the level's author draws a shape for every tile that collides, and not only for the odd ones.
bool shapes_decide(const Layer& layer) {
  const std::vector<std::size_t> counts = use_counts(layer);
  std::size_t shaped = 0;
  bool has_box = false;
  for (std::size_t i = 0; i < layer.items.size(); ++i) {
    if (!layer.items[i].pieces.empty()) shaped += counts[i];
    for (const Piece& piece : layer.items[i].pieces) {
      const Bounds box = piece.shape.bounds();
      has_box =
          has_box || std::ranges::count_if(piece.shape.points, [&box](DVec2 at) {
                       return (at.x == box.min.x || at.x == box.max.x) && (at.y == box.min.y || at.y == box.max.y);
                     }) >= 4;
    }
  }
  return has_box && 2 * shaped > layer.cells.size() && !layer.cells.empty();
}

/// The cells that have none above them.
std::vector<Cell> tops_of(const Layer& layer) {
  std::vector<std::pair<std::int32_t, std::int32_t>> places;
  places.reserve(layer.cells.size());
  for (const Cell& cell : layer.cells) places.emplace_back(cell.x, cell.y);
  std::ranges::sort(places);
  std::vector<Cell> tops;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const auto [x, y] = places[i];
    if (i == 0 || places[i - 1] != std::pair(x, y - 1)) tops.push_back({x, y});
  }
  return tops;
}

/// Whether the shapes of a collision layer lie over most of the top of a layer of tiles, which is then their picture.
bool is_covered(const Layer& layer, const std::vector<Bounds>& collision) {
  constexpr std::size_t max_samples = 64;
  const std::vector<Cell> tops = tops_of(layer);
  const std::size_t samples = std::min(tops.size(), max_samples);
  std::size_t covered = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    const DVec2 at = layer.corner(tops[i * tops.size() / samples]) + layer.cell_size / 2.0;
    covered += std::ranges::any_of(collision, [&](const Bounds& box) {
      const DVec2 gap = glm::abs(at - glm::clamp(at, box.min, box.max));
      // A line along the top covers it. A box that stands on it does not.
      const double half = layer.cell_size.y / 2;
      return gap.x == 0 && (gap.y < half || (gap.y == half && box.max.y - box.min.y < half));
    });
  }
  return 2 * covered > samples;
}

std::vector<Bounds> collision_bounds(const Sketch& sketch, const std::vector<Meaning>& meanings) {
  std::vector<Bounds> bounds;
  for (std::size_t i = 0; i < meanings.size(); ++i) {
    const Layer& layer = sketch.layers[i];
    if (meanings[i].kind != Kind::solid || meanings[i].evidence < Evidence::collision) continue;
    for (const Cell& cell : layer.cells) bounds.push_back({layer.corner(cell), layer.corner(cell) + layer.cell_size});
    for (const Item& item : layer.items) {
      if (layer.cells.empty() && !item.shape.points.empty()) bounds.push_back(item.shape.bounds());
    }
  }
  return bounds;
}

bool is_in_front(const Layer& layer) {
  return !layer.parallax && has_word(layer.name(), {"foreground", "fg", "front"});
}

/// Greater for a layer that is likelier to be the ground: by its name, then by how much of it could be stood on.
std::pair<int, double> promise_of(const Layer& layer, double tile_size) {
  if (layer.items.empty()) return {0, 0};
  // A backdrop fills the map, so its only top is the first row.
  auto footing = static_cast<double>(std::ranges::count_if(tops_of(layer), [](const Cell& top) { return top.y != 0; }));
  for (const Item& item : layer.items) {
    if (!layer.cells.empty() || item.shape.points.empty()) continue;
    footing += (item.shape.bounds().max.x - item.shape.bounds().min.x) / tile_size;
  }
  const Kind kind = meaning_of_layer(layer).kind;
  if (footing > 0 && (kind == Kind::unknown || kind == Kind::solid || is_in_front(layer))) return {3, footing};
  return {kind == Kind::decoration && !layer.parallax ? 2 : 1, footing};
}

/// What an item says of itself.
Meaning meaning_of_item(const Item& item, bool is_tile) {
  Meaning own = meaning_of(item.traits, item.value > 0 ? "value" : "object");
  if (item.value > 0) {
    // As a layer's name these may be art, but as a cell's they are what it is made of.
    if (own.kind == Kind::unknown &&
        has_word(item.traits.name, {"grass", "sand", "snow", "soil", "earth", "wood", "metal"})) {
      own.kind = Kind::solid;
    }
    own.source = fmt::format("value {} {}", item.value, item.traits.name.empty() ? "" : in_quotes(item.traits.name));
  } else if (is_tile && item.pieces.empty() && own.kind == Kind::unknown) {
    // Spikes stand on the ground, and fill their cell only if they say so.
    if (const Meaning drawn = meaning_of(item.image);
        own.tags.empty() && drawn.kind == Kind::passable && std::ranges::count(drawn.tags, "spikes") > 0) {
      own = {Kind::passable, Evidence::material, drawn.tags, "image " + in_quotes(item.image)};
    }
    if (std::ranges::count(own.tags, "spikes") > 0) own.kind = Kind::passable;
  }
  return own;
}

/// What is known of a layer before its items are judged.
struct Context {
  Meaning layer;
  bool only_marked = false;  ///< Some items have a property that says they are solid, so the rest are art.
  bool only_shaped = false;
  bool last_resort = false;  ///< Little or nothing was solid by the usual signs.
  bool in_front = false;     ///< Named as the foreground, which in some games is the ground.
  bool of_tiles = false;
};

/// For an item that says nothing of its own.
Kind inherited_kind(const Item& item, const Context& context) {
  const Kind kind = context.layer.kind;
  if (kind == Kind::unknown) {
    return context.last_resort && (item.value > 0 || !item.pieces.empty()) ? Kind::solid : Kind::passable;
  }
  if (kind != Kind::solid) return kind;
  if (context.layer.evidence == Evidence::guess && !context.last_resort && item.value == 0) return Kind::passable;
  if (context.only_marked || (context.only_shaped && item.pieces.empty())) return Kind::passable;
  return Kind::solid;
}

bool is_ground_in_front(const Item& item, const Meaning& own, const Context& context) {
  const bool collides = !item.pieces.empty() || (own.kind == Kind::solid && own.evidence == Evidence::property);
  return context.last_resort && context.in_front && collides && (own.kind == Kind::solid || own.kind == Kind::unknown);
}

/// In a collision layer, "back wall" and "ItemBlock" are what the layer says, and no tile is a link.
bool is_stray_word(const Item& item, const Meaning& own, const Context& context) {
  if (own.kind == Kind::link) return context.of_tiles;
  return (own.kind == Kind::decoration || own.kind == Kind::passable || own.kind == Kind::spawn) &&
         own.evidence != Evidence::property && own.tags.size() == context.layer.tags.size() &&
         mentions_ground(item.traits);
}

Meaning judge_item(const Item& item, Meaning own, const Context& context) {
  const Meaning& layer = context.layer;
  if (is_ground_in_front(item, own, context)) return {Kind::solid, own.evidence, own.tags};
  if (layer.kind == Kind::decoration || (layer.kind == Kind::passable && layer.evidence == Evidence::property)) {
    // One-way platforms and ladders are walked in front of, so games keep them in the background.
    return own.kind == Kind::one_way || own.kind == Kind::ladder ? own : Meaning{Kind::passable};
  }
  own.tags.insert(own.tags.end(), layer.tags.begin(), layer.tags.end());
  const bool plainly_solid = own.kind == Kind::solid && own.evidence != Evidence::property;
  const bool beside_collision = layer.kind == Kind::solid && layer.evidence == Evidence::collision;
  const bool layer_says_more = layer.kind == Kind::one_way || layer.kind == Kind::ladder || layer.kind == Kind::moving;
  const bool shaped_spikes = own.kind == Kind::passable && own.evidence != Evidence::property &&
                             (!context.of_tiles || !item.pieces.empty()) && std::ranges::count(own.tags, "spikes") > 0;
  if (beside_collision && is_stray_word(item, own, context)) own.kind = Kind::unknown;
  if (plainly_solid && own.evidence == Evidence::platform && !layer_says_more &&
      (beside_collision || item.value > 0 || item.shape.is_line())) {
    own.kind = Kind::one_way;
  } else if (own.kind == Kind::unknown || own.evidence == Evidence::guess || shaped_spikes ||
             (own.kind == Kind::solid && layer_says_more) ||
             (own.kind == Kind::one_way && layer.kind == Kind::moving) ||
             (layer.kind == Kind::link && item.shape.is_line())) {
    own.kind = inherited_kind(item, context);
    if (own.tags.size() == layer.tags.size() && item.value == 0) own.source.clear();
  }
  // A picture's name stands in for the outline that a game would take from its pixels.
  if (own.kind == Kind::solid && item.pieces.empty() && has_word(item.image, {"slope", "hill", "ramp"})) {
    own.kind = Kind::slope;
  }
  if (own.kind == Kind::solid && own.tags.empty()) own.tags = meaning_of(item.image).tags;
  return own;
}

class Judge {
 public:
  Judge(const Sketch& sketch, const std::vector<RoleRule2>& rules)
      : sketch_(&sketch), rules_(&rules), used_(rules.size()) {
    for (const Layer& layer : sketch.layers) tags_.spend(layers_.emplace_back(meaning_of_layer(layer)).tags);
    const std::vector<Bounds> collision = collision_bounds(sketch, layers_);
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      const bool may_be_art = layers_[i].kind == Kind::solid && layers_[i].evidence < Evidence::collision;
      if (may_be_art && !collision.empty() && is_covered(sketch.layers[i], collision)) layers_[i] = {Kind::decoration};
    }
  }

  Verdicts run(bool last_resort) {
    Verdicts verdicts;
    tags_ = {};
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      verdicts.push_back(judge_layer(sketch_->layers[i], {.layer = layers_[i], .last_resort = last_resort}));
    }
    return verdicts;
  }

  /// Whether a flag or a layer's name says outright what collides.
  [[nodiscard]] bool has_sure_solids() const {
    return std::ranges::count(*rules_, Role2::solid, &RoleRule2::role) > 0 ||
           std::ranges::any_of(layers_, [](const Meaning& layer) {
             return layer.kind == Kind::solid && layer.evidence >= Evidence::collision;
           });
  }

  void warn_of_unused(std::vector<std::string>& warnings) const {
    for (std::size_t i = 0; i < used_.size(); ++i) {
      if (used_[i]) continue;
      warnings.push_back(fmt::format("{} {} matches no layer, class, object, property or IntGrid value",
                                     role_flags.at(static_cast<std::size_t>((*rules_)[i].role)),
                                     in_quotes((*rules_)[i].pattern)));
    }
  }

 private:
  std::vector<Meaning> judge_layer(const Layer& layer, Context context) {
    std::vector<Meaning> own;
    own.reserve(layer.items.size());
    for (const Item& item : layer.items)
      tags_.spend(own.emplace_back(meaning_of_item(item, !layer.cells.empty())).tags);
    if (context.layer.evidence < Evidence::collision) {
      context.only_shaped = shapes_decide(layer);
      const auto is_marked = [](const Meaning& it) {
        return it.kind == Kind::solid && it.evidence == Evidence::property;
      };
      const double marked = amount(layer, own, sketch_->tile_size, is_marked);
      context.only_marked =
          marked > small_share * amount(layer, own, sketch_->tile_size, [](const Meaning&) { return true; });
    }
    context.in_front = is_in_front(layer);
    context.of_tiles = !layer.cells.empty();
    const bool all_move = context.layer.kind == Kind::moving || std::ranges::any_of(layer.lineage, says_moving);
    std::vector<Meaning> verdicts;
    verdicts.reserve(own.size());
    for (std::size_t i = 0; i < own.size(); ++i) {
      Meaning verdict = layer.parallax && context.layer.kind == Kind::decoration
                            ? Meaning{Kind::passable}
                            : judge_item(layer.items[i], own[i], context);
      verdict.one_way = verdict.kind == Kind::one_way || own[i].kind == Kind::one_way;
      if (is_ground(verdict.kind) && (all_move || says_moving(layer.items[i].traits))) verdict.kind = Kind::moving;
      apply_rules(layer, layer.items[i], own[i], verdict);
      const bool left_out = verdict.kind == Kind::passable && verdict.tags.empty() && layer.items[i].value == 0;
      const std::string detail(left_out ? "" : importing::trimmed(verdict.source));
      verdict.source = fmt::format("layer {}{}{}", in_quotes(layer.name()), detail.empty() ? "" : ", ", detail);
      tags_.spend(verdict.tags);
      verdicts.push_back(std::move(verdict));
    }
    return verdicts;
  }

  void apply_rules(const Layer& layer, const Item& item, const Meaning& own, Meaning& verdict) {
    for (std::size_t i = 0; i < rules_->size(); ++i) {
      const RoleRule2& rule = (*rules_)[i];
      const std::u32string pattern = importing::fold_case(rule.pattern);
      std::optional<std::string> name = match_item(pattern, item, layer);
      const bool by_layer = !name;
      for (const Traits& traits : layer.lineage) name = name ? name : match(pattern, traits);
      if (!name) continue;
      used_[i] = true;
      const auto role = static_cast<std::size_t>(rule.role);
      const std::string source = fmt::format("{} {}", role_flags.at(role), in_quotes(rule.pattern));
      // A solid layer still has its ladders, one-way platforms and water.
      const bool says_more = own.kind == Kind::ladder || own.kind == Kind::one_way || own.kind == Kind::slope ||
                             (own.kind == Kind::passable && own.evidence != Evidence::property && !own.tags.empty());
      if (rule.role == Role2::tag) {
        verdict.tags.push_back(rule.tag.empty() ? *name : rule.tag);
        verdict.source = source;
      } else if (rule.role == Role2::solid && by_layer && says_more) {
        verdict = {own.kind, own.evidence, verdict.tags.empty() ? own.tags : verdict.tags, own.source};
      } else {
        verdict = {role_kinds.at(role), Evidence::property, verdict.tags, source};
        if (rule.role == Role2::ignored) verdict.tags.clear();
      }
    }
  }

  const Sketch* sketch_;
  const std::vector<RoleRule2>* rules_;
  std::vector<bool> used_;
  std::vector<Meaning> layers_;
  Allowance tags_;
};

}  // namespace

Verdicts judge(const Sketch& sketch, const std::vector<RoleRule2>& rules, std::vector<std::string>& warnings) {
  Judge reader(sketch, rules);
  Verdicts verdicts = reader.run(false);
  const auto solids = [&sketch](const Verdicts& all) {
    double sum = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
      sum +=
          amount(sketch.layers[i], all[i], sketch.tile_size, [](const Meaning& it) { return it.kind == Kind::solid; });
    }
    return sum;
  };
  if (const double found = solids(verdicts); found == 0 || !reader.has_sure_solids()) {
    Verdicts bolder = reader.run(true);
    if (found <= small_share * solids(bolder)) verdicts = std::move(bolder);
  }
  reader.warn_of_unused(warnings);
  return verdicts;
}

const Layer& likeliest_ground(const Sketch& sketch) {
  std::vector<std::pair<int, double>> promises;
  promises.reserve(sketch.layers.size());
  for (const Layer& layer : sketch.layers) promises.push_back(promise_of(layer, sketch.tile_size));
  return sketch.layers.at(static_cast<std::size_t>(std::ranges::max_element(promises) - promises.begin()));
}

}  // namespace wend::import2d
