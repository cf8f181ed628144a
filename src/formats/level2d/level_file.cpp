// The `.wend` file of a 2D level. docs/formats.md gives the layout.

#include <array>
#include <new>
#include <type_traits>

#include "formats/level2d/layout_check.hpp"
#include "formats/level2d/movement.hpp"
#include "wend/core/internal/bytes.hpp"
#include "wend/core/internal/container.hpp"
#include "wend/formats/level_2d.hpp"

namespace wend {
namespace {

using internal::corrupt_file;

constexpr std::array<std::string_view, 2> section_tags{"LAYT", "SURF"};

// Both have the same calls, so that one description of the layout serves to write and to read it.

class Saver {
 public:
  void number(const double& value) { out.put(value); }
  template <class Stored, class T>
  void whole(const T& value) {
    out.put(static_cast<Stored>(value));
  }
  void text(const std::string& value) {
    whole<std::uint32_t>(value.size());
    out.put_text(value);
  }
  void tags(const TagSet& value) { out.put(value.bits()); }
  void cost(const std::optional<double>& value) { out.put(value.value_or(-1)); }
  template <class Stored, class T>
  void optional(const std::optional<T>& value) {
    whole<std::uint8_t>(value.has_value());
    if (value) out.put(static_cast<Stored>(*value));
  }
  void names(const TagNames& value) {
    list(value.names(), [this](const std::string& name) { text(name); });
  }
  template <class List, class Each>
  void list(const List& items, const Each& each) {
    whole<std::uint32_t>(items.size());
    for (const auto& item : items) each(item);
  }

  internal::ByteWriter out;
};

class Loader {
 public:
  explicit Loader(std::span<const std::byte> bytes) : in(bytes) {}

  void number(double& value) { value = in.get_double(); }
  template <class Stored, class T>
  void whole(T& value) {
    value = static_cast<T>(in.get<Stored>());
  }
  void text(std::string& value) { value = in.get_text(in.get<std::uint32_t>()); }
  void tags(TagSet& value) {
    const auto bits = in.get<std::uint64_t>();
    for (std::size_t tag = 0; tag < max_tags; ++tag) value.set(static_cast<Tag>(tag), (bits >> tag & 1) != 0);
  }
  void cost(std::optional<double>& value) {
    if (const double stored = in.get_double(); stored != -1) value = stored;
  }
  template <class Stored, class T>
  void optional(std::optional<T>& value) {
    if (in.get<std::uint8_t>() == 0) return;
    if constexpr (std::is_same_v<Stored, double>) {
      value = in.get_double();
    } else {
      value = static_cast<T>(in.get<Stored>());
    }
  }
  void names(TagNames& value) {
    const std::size_t count = in.get_count(4);
    for (std::size_t i = 0; i < count && !in.failed(); ++i) {
      in.require(value.add(in.get_text(in.get<std::uint32_t>())) && value.names().size() == i + 1);
    }
  }
  template <class T, class Each>
  void list(std::vector<T>& items, const Each& each) {
    items.clear();
    for (std::size_t left = in.get_count(4); left > 0 && !in.failed(); --left) each(items.emplace_back());
  }

  internal::ByteReader in;
};

template <class File, class Baked>
void describe_layout(File& file, Baked& level) {
  auto& layout = level.layout;
  auto& agent = level.agent;
  const auto numbers = [&file](auto&... values) { (file.number(values), ...); };
  const auto point = [&](auto& at) { numbers(at.x, at.y); };
  const auto index = [&file](auto& value) { file.template whole<std::uint32_t>(value); };
  const auto byte = [&file](auto& value) { file.template whole<std::uint8_t>(value); };
  numbers(layout.tile_size, agent.height, agent.width, agent.max_slope);
  for (const level2d::MovementNumber& number : level2d::movement_numbers) {
    file.template optional<double>(level.movement.*number.field);
  }
  file.template optional<std::uint8_t>(level.movement.air_jumps);
  file.template optional<std::uint8_t>(level.movement.drop_through);
  file.template optional<std::uint8_t>(level.movement.auto_links);
  byte(layout.y_down);
  file.names(layout.tags);
  file.list(layout.parts, [&](auto& part) {
    file.text(part.name);
    numbers(part.route.speed, part.route.wait);
    file.list(part.route.stops, point);
  });
  file.list(layout.ladders,
            [&](auto& ladder) { numbers(ladder.bottom.x, ladder.bottom.y, ladder.height, ladder.width); });
  file.list(layout.links, [&](auto& named) {
    file.text(named.name);
    file.text(named.custom_kind);
    byte(named.link.kind);
    byte(named.link.one_way);
    byte(named.link.enabled);
    file.tags(named.link.tags);
    file.cost(named.link.cost);
    numbers(named.link.clearance, named.link.wait, named.link.reach, named.shape.width);
    file.template optional<double>(named.shape.ladder_offset);
    file.list(named.link.points, point);
    file.list(named.on, index);
  });
  file.list(layout.markers, [&](auto& marker) {
    file.text(marker.name);
    file.tags(marker.tags);
    index(marker.on);
    file.list(marker.outline, point);
  });
  file.list(layout.spawns, [&](auto& spawn) {
    file.text(spawn.name);
    point(spawn.position);
  });
  file.list(layout.readings, [&](auto& reading) {
    file.text(reading.source);
    file.text(reading.role);
    file.template whole<std::uint64_t>(reading.count);
  });
}

bool makes_sense(const BakedLevel2& level) {
  using level2d::is_length;
  const Layout2& layout = level.layout;
  return is_length(layout.tile_size) && layout.tile_size > 0 && is_length(level.agent.height) &&
         is_length(level.agent.width) && level.agent.max_slope >= 0 && level.agent.max_slope <= 180 &&
         level2d::check_movement(level.movement) && !layout.parts.empty() &&
         layout.parts.size() == level.surfaces.size() && level2d::check_layout(layout);
}

Result<BakedLevel2> load_lone_surface(std::span<const std::byte> bytes) {
  return Surface::load(bytes).map([](const Surface& surface) {
    const double tile = 4 * surface.settings().cell_size;
    return BakedLevel2{{.tile_size = tile, .parts = {{"ground", {}}}}, {surface}, {0.9 * tile, tile / 2}, {}, {}};
  });
}

}  // namespace

std::vector<std::byte> BakedLevel2::save() const {
  Saver head;
  describe_layout(head, *this);
  internal::ByteWriter body;
  for (const Surface& surface : surfaces) {
    const std::vector<std::byte> bytes = surface.save();
    body.put(static_cast<std::uint64_t>(bytes.size()));
    body.put_bytes(bytes);
  }
  const std::array<internal::Section, 2> sections{
      {{section_tags[0], head.out.bytes()}, {section_tags[1], body.bytes()}}};
  return internal::pack_sections(FileKind::level_2d, sections);
}

Result<BakedLevel2> BakedLevel2::load(std::span<const std::byte> bytes) try {
  if (file_kind(bytes).value_or(FileKind::level_2d) == FileKind::surface_2d) return load_lone_surface(bytes);
  const auto sections = internal::unpack_sections(bytes, FileKind::level_2d, section_tags);
  if (!sections) return fail(sections.error());
  BakedLevel2 level;
  Loader head((*sections)[0]);
  describe_layout(head, level);
  if (head.in.failed() || !head.in.at_end()) return corrupt_file("its layout is not of the length that it gives");
  for (internal::ByteReader body((*sections)[1]); !body.at_end();) {
    const Result<Surface> surface = Surface::load(body.get_bytes(body.get<std::uint64_t>()));
    if (!surface) return fail(surface.error());
    level.surfaces.push_back(*surface);
  }
  if (!makes_sense(level)) return corrupt_file("a value in its layout is out of range");
  return level;
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, "not enough memory to load the level");
}

}  // namespace wend
