// A scene in Wend's console format, as bytes or as a C header.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/export/writers.hpp"
#include "formats/import/text.hpp"
#include "formats/playstation/console_file.hpp"
#include "formats/playstation/guarded.hpp"
#include "wend/formats/console_level.hpp"
#include "wend/navmesh/internal/fixed_point.hpp"

namespace wend {
namespace {

struct Written {
  ConsoleLevel level;
  std::vector<std::string> box_names;
  std::vector<std::string> warnings;
};

template <class Thing>
Collider box_of(const Thing& thing, ColliderKind kind, std::size_t index) {
  return {kind, thing.box, thing.transform, thing.layers, thing.enabled, index};
}

Result<Written> write_level(const PsxScene& scene) {
  ConsoleContents contents{.tags = scene.tags, .marker_triggers = false};
  Written written;
  bool has_game_data = !scene.scripts.empty();
  for (std::size_t index = 0; index < scene.objects.size(); ++index) {
    const PsxObject& entry = scene.objects[index];
    has_game_data = has_game_data || entry.script || entry.object.interactable;
    if (!entry.needs_collider()) continue;
    const bool fixed = entry.object.collision == Collision::fixed;
    contents.boxes.push_back(box_of(entry.object, fixed ? ColliderKind::fixed : ColliderKind::dynamic, index));
    written.box_names.push_back(entry.object.name);
  }
  for (std::size_t index = 0; index < scene.triggers.size(); ++index) {
    has_game_data = has_game_data || scene.triggers[index].script;
    contents.boxes.push_back(box_of(scene.triggers[index].trigger, ColliderKind::trigger, index));
    written.box_names.push_back(scene.triggers[index].trigger.name);
  }
  for (const PsxLink& entry : scene.links) contents.links.push_back(entry.link);
  if (has_game_data)
    written.warnings.emplace_back("the console format has no scripts or interactables, so those are left out");
  if (std::ranges::any_of(contents.links, [](const Link3& link) { return !link.enabled; })) {
    written.warnings.emplace_back("links that are switched off are left out; give them a tag, and block that instead");
  }
  Result<ConsoleLevel> level = write_console_level(scene.navmesh, contents);
  if (!level) return fail(level.error());
  written.level = std::move(*level);
  return written;
}

bool is_plain(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
}

/// The ASCII letters and digits of a name in capitals, with one underscore wherever anything else parts them.
std::string capitals_of(std::string_view name) {
  std::string word;
  bool parted = false;
  for (const char letter : name) {
    if (is_plain(letter)) {
      if (parted && !word.empty()) word += '_';
      word += letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    parted = !is_plain(letter);
  }
  return word;
}

/// Nothing that is left can end a comment, splice a line or make a trigraph.
std::string comment_text(std::string_view name) {
  std::string text;
  for (const char letter : name) {
    const bool safe = is_plain(letter) || std::string_view(" _-.").find(letter) != std::string_view::npos;
    text += safe ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return text;
}

class HeaderWriter {
 public:
  /// The suffix keeps the name from being a keyword, or one of the runtime's or a library's.
  explicit HeaderWriter(std::string_view name) : prefix_(capitals_of(name)) {
    if (prefix_.empty() || prefix_.front() <= '9')
      prefix_ = fmt::format("WEND{}{}", prefix_.empty() ? "" : "_", prefix_);
    prefix_ += "_LEVEL";
  }

  std::string write(const PsxScene& scene, const Written& written) {
    const playstation::ConsoleFile file(written.level.bytes);
    const WendLevel& level = file.level();
    const DVec3 start = glm::round(playstation::turned(scene.player.position) * (fixed_one * WEND_UNIT) /
                                   scene.navmesh.info().gte_scale) +
                        0.0;
    text_ = fmt::format(
        "/* A Wend console level, from `wend export`. Open it with wend_open. */\n"
        "#ifndef {0}_H\n#define {0}_H\n\n",
        prefix_);
    define("REGIONS", level.region_count);
    define("PORTALS", level.portal_count);
    define("LINKS", level.link_count);
    define("BOXES", level.box_count);
    define("METRE", level.metre);
    define("START", fmt::format("{{{:.0f}, {:.0f}, {:.0f}}}", start.x, start.y, start.z));
    define("BLOCKED_TAGS", fmt::format("0x{:X}u", scene.blocked.bits()));
    define_names("TAG", "Tags, as numbers of bits", written.level.tags.names());
    define_names("BOX", "Indices of boxes", written.box_names);
    std::vector<std::string> links(scene.links.size());
    std::ranges::transform(scene.links, links.begin(), &PsxLink::name);
    define_names("LINK", "Values of WendLink.source", links);
    write_bytes(written.level.bytes);
    return text_ + "\n#endif\n";
  }

 private:
  template <class Value>
  void define(std::string_view name, const Value& value) {
    text_ += fmt::format("#define {}_{} {}\n", prefix_, name, value);
  }

  void define_names(std::string_view kind, std::string_view heading, std::span<const std::string> names) {
    std::set<std::string> taken;
    for (std::size_t index = 0; index < names.size(); ++index) {
      if (names[index].empty()) continue;
      if (taken.empty()) text_ += fmt::format("\n/* {}. */\n", heading);
      std::string word = capitals_of(names[index]);
      if (word.empty()) word = fmt::to_string(index);
      while (!taken.insert(word).second) word += fmt::format("_{}", index);
      define(fmt::format("{}_{}", kind, word), fmt::format("{} /* {} */", index, comment_text(names[index])));
    }
  }

  void write_bytes(std::span<const std::byte> bytes) {
    constexpr std::size_t a_line = 16;
    text_ += fmt::format(
        "\n#if defined(__GNUC__)\n__attribute__((aligned(4), unused))\n"
        "#elif defined(__cplusplus)\nalignas(4)\n#else\n_Alignas(4)\n#endif\n"
        "static const unsigned char {}[{}] = {{",
        importing::ascii_lower(prefix_), bytes.size());
    for (std::size_t at = 0; at < bytes.size(); ++at) {
      text_ += fmt::format("{}0x{:02X},", at % a_line == 0 ? "\n  " : " ", std::to_integer<unsigned>(bytes[at]));
    }
    text_ += "\n};\n";
  }

  std::string prefix_;
  std::string text_;
};

}  // namespace

Result<PsxExport> export_console(const PsxScene& scene) {
  return playstation::guarded([&scene] {
    Written written = playstation::checked(write_level(scene));
    if (!scene.blocked.empty()) {
      written.warnings.push_back(fmt::format(
          "the file does not hold which tags are blocked; set blocked_tags to 0x{:X}", scene.blocked.bits()));
    }
    return PsxExport{std::move(written.level.bytes), std::move(written.warnings)};
  });
}

Result<PsxExport> export_c_header(const PsxScene& scene, std::string_view name) {
  return playstation::guarded([&scene, name] {
    const Written written = playstation::checked(write_level(scene));
    PsxExport header{{}, written.warnings};
    exporting::append(header.bytes, HeaderWriter(name).write(scene, written));
    return header;
  });
}

}  // namespace wend
