#include "formats/import2d/conventions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/import/text.hpp"
#include "formats/settings/apply_setting.hpp"

namespace wend::import2d {

bool among(std::string_view word, Names names) { return std::ranges::find(names, word) != names.end(); }

namespace {

/// A name, for asking what it has in it.
class Wording {
 public:
  explicit Wording(std::string_view name) : words_(words_of(name)), whole_(squeezed(name)) {}

  [[nodiscard]] bool has(Names names) const {
    return std::ranges::any_of(words_, [names](std::string_view word) {
      const auto without = [&](std::string_view end) {
        return word.ends_with(end) && among(word.substr(0, word.size() - end.size()), names);
      };
      return without("") || without("s") || without("es");
    });
  }
  /// For what is spelled as one word or as several.
  [[nodiscard]] bool contains(Names parts) const {
    return std::ranges::any_of(parts, [this](std::string_view part) { return whole_.find(part) != std::string::npos; });
  }
  [[nodiscard]] bool is(Names names) const { return among(whole_, names); }

 private:
  std::vector<std::string> words_;
  std::string whole_;
};

bool names_collision(const Wording& name) {
  return name.contains({"collision", "collid"}) ||
         name.has({"solid", "physics", "blocker", "blocking", "blocked", "obstacle", "impassable"});
}

bool denies_collision(const Wording& name) {
  return name.contains({"nocoll", "noncoll", "notcoll", "nonsolid", "notsolid", "nophysics", "deco", "parallax"}) ||
         name.has({"debug", "fake", "shadow", "preview"});
}

bool names_ground(const Wording& name) {
  return name.has({"ground", "wall", "terrain", "platform", "floor", "block", "land", "dirt", "stone", "rock", "brick",
                   "ceiling", "bridge", "ice", "mud", "ledge"});
}

bool names_decoration(const Wording& name) {
  if (denies_collision(name)) return true;
  if (names_collision(name) || name.contains({"cloudplatform"})) return false;
  return name.contains({"background", "foreground", "backdrop", "backwall", "detail", "overlay", "scenery"}) ||
         name.has({"bg",     "fg",      "back",    "front",   "behind", "far",      "distant", "sky",   "cloud",
                   "prop",   "shading", "shade",   "light",   "art",    "lighting", "visual",  "gfx",   "graphic",
                   "fx",     "effect",  "texture", "foliage", "plant",  "flower",   "cover",   "trim",  "ornament",
                   "sprite", "clutter", "paint",   "mask",    "fog",    "cosmetic", "fringe",  "secret"});
}

std::vector<std::string> tags_of(const Wording& name) {
  std::vector<std::string> tags;
  for (const std::string_view tag : {"lava", "acid", "water", "ice", "mud"}) {
    if (name.has({tag})) tags.emplace_back(tag);
  }
  if (name.has({"spike"})) tags.emplace_back("spikes");
  if (name.contains({"killzone", "deathzone", "hazard"}) || name.is({"fire"}) ||
      name.has({"lava", "acid", "spike", "kill", "death", "deadly", "lethal", "damage", "danger", "dangerous", "hurt",
                "harmful", "trap"})) {
    tags.emplace_back("hazard");
  }
  return tags;
}

/// Kinds that a name has whatever else is in it.
Kind special_kind(const Wording& name) {
  if (names_decoration(name)) return Kind::decoration;
  if (name.has({"link", "navlink"})) return Kind::link;
  if (name.contains({"movingplat", "movingblock", "platformmoving"}) || name.has({"lift", "elevator", "mover"}) ||
      (name.has({"moving", "movable", "moveable"}) && names_ground(name))) {
    return name.has({"path", "route", "button", "switch", "stop"}) ? Kind::passable : Kind::moving;
  }
  if (name.contains({"oneway", "1way", "jumpthr", "passthr", "dropthr", "fallthr", "semisolid", "thinplatform",
                     "softplatform", "cloudplatform", "toponly", "solidtop"})) {
    return Kind::one_way;
  }
  if (name.contains({"ladder"}) || name.has({"climb", "climbable", "vine", "rope"})) return Kind::ladder;
  if (name.has({"camera", "sensor", "audio", "sound"})) return Kind::passable;
  return name.has({"slope", "ramp", "stair", "staircase", "stairway"}) ? Kind::slope : Kind::unknown;
}

Meaning plain_meaning(const Wording& name, bool tagged) {
  const bool enemy = name.has({"enemy", "enemies", "mob", "npc", "monster"});
  if (names_collision(name) && !enemy) return {Kind::solid, Evidence::collision};
  if (name.has({"jump", "fall", "drop", "teleport", "teleporter", "portal", "warp"}) && !name.has({"wall", "block"})) {
    return {Kind::link};
  }
  if (!tagged && (enemy || name.contains({"spawn"}) || name.has({"player", "hero", "start"}))) return {Kind::spawn};
  if (name.has({"coin", "item",  "pickup",   "collectible", "collectable", "gem",  "key",   "door",
                "exit", "goal",  "chest",    "checkpoint",  "trigger",     "text", "sign",  "dynamic",
                "path", "route", "waypoint", "marker",      "area",        "zone", "empty", "air"})) {
    return {Kind::passable};
  }
  if (name.is({"platform"})) return {Kind::solid, Evidence::platform};
  if (names_ground(name)) return {Kind::solid};
  if (tagged) return {Kind::passable};
  if (name.is({"level", "world", "main", "mainlayer", "midground", "geometry", "intgrid"})) {
    return {Kind::solid, Evidence::guess};
  }
  return {};
}

/// In "Sky platforms" and "Rope bridge" the last word says what it is, and the first only what sort. Gives such a name
/// without its sort, and nothing for any other.
std::optional<std::string> without_sort(std::string_view name) {
  std::vector<std::string> words = words_of(name);
  std::erase_if(words, [](const std::string& word) {
    return (word[0] >= '0' && word[0] <= '9') || has_word(word, {"layer", "tile"});
  });
  if (words.empty() || has_word(name, {"to", "from", "off", "on", "onto"}) ||
      !has_word(words.back(), {"platform", "bridge", "ledge", "floor", "ground", "terrain", "block", "stair"})) {
    return std::nullopt;
  }
  std::string rest;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool goes_through = i + 1 < words.size() && words[i + 1].starts_with("thr");
    const bool is_sort = has_word(words[i], {"sky", "cloud", "light", "flower", "plant", "rope", "vine", "jump", "fall",
                                             "drop", "start", "exit", "goal", "checkpoint"});
    if (goes_through || !is_sort) rest += words[i] + " ";
  }
  return rest;
}

Meaning meaning_of_property(const Property& property) {
  std::vector<std::string> words = words_of(property.name);
  if (words.size() > 1 && among(words.front(), {"is", "has"})) words.erase(words.begin());
  const std::string name = fmt::to_string(fmt::join(words, ""));
  const std::string value = squeezed(property.value);
  const bool off = among(value, {"false", "0", "no", "off", "none"});
  if (among(name, {"tag", "tags", "navtag"})) {
    Meaning meaning;
    for (std::string_view rest = property.value; !rest.empty();) {
      const std::string_view tag = rest.substr(0, rest.find(','));
      if (!importing::trimmed(tag).empty()) meaning.tags.emplace_back(importing::trimmed(tag));
      rest.remove_prefix(std::min(tag.size() + 1, rest.size()));
    }
    return meaning;
  }
  if (!off && !is_true(value) &&
      among(name, {"type", "kind", "class", "role", "collision", "collider", "collisiontype", "tiletype", "body",
                   "bodytype", "physics", "material", "surface"})) {
    if (value == "static" || value == "full") return {Kind::solid, Evidence::property};
    return value == "dynamic" ? Meaning{Kind::passable, Evidence::property} : meaning_of(property.value);
  }
  Meaning meaning = meaning_of(name);
  // Properties such as wallJump and collisionGroup say nothing of the ground.
  const bool telling = words.size() == 1 || meaning.kind == Kind::one_way || meaning.kind == Kind::decoration;
  const bool says_solid = meaning.kind == Kind::solid && meaning.evidence == Evidence::collision;
  if (!telling) return {};
  if (off && says_solid) return {Kind::passable, Evidence::property};
  if (!is_true(value) && !(name == "damage" && parse_number(property.value) > 0)) return {};
  if (name == "floating") return {Kind::one_way};
  if (among(name, {"sensor", "trigger", "passable"})) return {Kind::passable, Evidence::property};
  if (says_solid) meaning.evidence = Evidence::property;
  // A property that only tags leaves a solid as it is.
  if (meaning.kind == Kind::passable || meaning.kind == Kind::link) meaning.kind = Kind::unknown;
  if (meaning.kind == Kind::decoration && !name.starts_with("deco") && !name.starts_with("no")) return {};
  return meaning;
}

/// Which of two things that are said counts: a one-way tile is often marked as solid too, and a ladder as not solid.
int rank(const Meaning& meaning) {
  if (meaning.kind == Kind::unknown || meaning.evidence == Evidence::guess) return 0;
  if (meaning.kind == Kind::moving) return 6;
  if (meaning.kind == Kind::link) return 5;
  if (meaning.kind == Kind::ladder) return 4;  // Its top tile is often one-way too.
  if (meaning.kind == Kind::one_way || meaning.kind == Kind::slope) return 3;
  return meaning.evidence == Evidence::property ? 2 : 1;
}

}  // namespace

bool mentions_ground(const Traits& traits) {
  const Wording name(traits.type + " " + traits.name);
  return names_ground(name) && !denies_collision(name);
}

std::vector<std::string> words_of(std::string_view name) {
  enum class Sort : std::uint8_t { sign, digit, small, capital };
  const auto sort_at = [name](std::size_t at) {
    const char letter = at < name.size() ? name[at] : ' ';
    if (letter >= '0' && letter <= '9') return Sort::digit;
    if (letter >= 'A' && letter <= 'Z') return Sort::capital;
    return (letter >= 'a' && letter <= 'z') || static_cast<unsigned char>(letter) >= 0x80 ? Sort::small : Sort::sign;
  };
  const std::string lower = importing::ascii_lower(name);
  std::vector<std::string> words;
  Sort before = Sort::sign;
  for (std::size_t at = 0; at < name.size(); before = sort_at(at++)) {
    const Sort sort = sort_at(at);
    if (sort == Sort::sign) continue;
    const bool goes_on = before == Sort::capital && sort == Sort::small;
    const bool after_initials = sort == Sort::capital && sort_at(at + 1) == Sort::small;
    if ((sort != before && !goes_on) || after_initials) words.emplace_back();
    words.back() += lower[at];
  }
  return words;
}

std::string squeezed(std::string_view name) { return fmt::to_string(fmt::join(words_of(name), "")); }

bool has_word(std::string_view name, Names words) { return Wording(name).has(words); }

std::optional<std::string> property_of(const Traits& traits, Names names) {
  for (const Property& property : traits.properties) {
    if (!property.value.empty() && among(squeezed(property.name), names)) return property.value;
  }
  return std::nullopt;
}

bool is_true(std::string_view value) { return among(squeezed(value), {"true", "1", "yes", "on"}); }

bool says_moving(const Traits& traits) {
  return is_true(property_of(traits, {"moving", "ismoving", "moves", "movable", "moveable"}).value_or("")) ||
         squeezed(property_of(traits, {"body", "bodytype"}).value_or("")) == "kinematic";
}

Meaning meaning_of(std::string_view name) {
  const auto read = [](const Wording& wording) {
    std::vector<std::string> tags = tags_of(wording);
    const Kind special = special_kind(wording);
    Meaning meaning = special != Kind::unknown ? Meaning{special} : plain_meaning(wording, !tags.empty());
    if (special != Kind::decoration) meaning.tags = std::move(tags);
    return meaning;
  };
  Meaning meaning = read(Wording(name));
  const bool may_be_sort = meaning.kind == Kind::decoration || meaning.kind == Kind::passable ||
                           meaning.kind == Kind::ladder || meaning.kind == Kind::link || meaning.kind == Kind::spawn;
  if (const std::optional<std::string> rest = may_be_sort ? without_sort(name) : std::nullopt) {
    meaning = read(Wording(*rest));
    if (meaning.evidence == Evidence::platform) meaning.evidence = Evidence::material;
  }
  // Capitals need not start words.
  return meaning.kind != Kind::unknown ? meaning : read(Wording(importing::ascii_lower(name)));
}

Meaning meaning_of(const Traits& traits, std::string_view noun) {
  Meaning best;
  const auto weigh = [&best](Meaning meaning, std::string_view what, const std::string& name) {
    if (meaning.kind == Kind::unknown && meaning.tags.empty()) return;
    meaning.source = fmt::format("{} {}", what, importing::in_quotes(name));
    best.tags.insert(best.tags.end(), meaning.tags.begin(), meaning.tags.end());
    if (best.source.empty()) best.source = meaning.source;
    if (rank(meaning) <= rank(best) && (best.kind != Kind::unknown || meaning.kind == Kind::unknown)) return;
    meaning.tags = std::move(best.tags);
    best = std::move(meaning);
  };
  for (const Property& property : traits.properties) {
    weigh(meaning_of_property(property), "property",
          is_true(property.value) ? property.name : property.name + "=" + property.value);
  }
  weigh(meaning_of(traits.type), "class", traits.type);
  weigh(meaning_of(traits.name), noun, traits.name);
  return best;
}

}  // namespace wend::import2d
