// Writes a new splashpack.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/export/nav_block.hpp"
#include "formats/export/writers.hpp"
#include "formats/import/text.hpp"
#include "formats/playstation/guarded.hpp"
#include "formats/playstation/pack.hpp"
#include "formats/playstation/pack_parts.hpp"
#include "wend/core/internal/trig.hpp"
#include "wend/formats/playstation.hpp"

namespace wend {
namespace playstation {
namespace {

using exporting::append;
using exporting::Bytes;
using importing::in_quotes;
using importing::reject;

constexpr std::uint16_t written_version = 21;  // Every loader since reads it.
constexpr std::size_t max_objects = 0xFFFF;
constexpr std::size_t max_lua_files = 0x7FFF;
constexpr std::size_t max_name_bytes = 255;
constexpr std::uint8_t cross_button = 14;
constexpr std::uint8_t solid = 1;
constexpr std::uint8_t every_layer = 0xFF;
constexpr std::uint8_t repeatable_flag = 1;
constexpr std::uint8_t line_of_sight_flag = 4;

void pad(Bytes& bytes) { bytes.resize(aligned(bytes.size())); }

class NewPack {
 public:
  explicit NewPack(const PsxScene& scene)
      : scene_(&scene), unit_(scene.navmesh.info().gte_scale / fixed_one), bytes_(pack_header_bytes(written_version)) {}

  PsxExport write() {
    gather();
    write_header();
    const std::size_t lua_list = bytes_.size();
    bytes_.resize(lua_list + 8 * scripts_.size());
    for (std::size_t index = 0; index < scene_->objects.size(); ++index) write_object(index);
    for (const std::uint16_t index : colliders_) write_collider(index);
    for (const PsxTrigger* trigger : triggers_) write_trigger(*trigger);
    for (const std::uint16_t index : interactables_) write_interactable(index);
    write_nav_block();
    for (std::size_t index = 0; index < scripts_.size(); ++index) write_script(*scripts_[index], lua_list + 8 * index);
    write_names();
    PsxExport pack{std::move(bytes_), std::move(warnings_)};
    warn_of_size(pack);
    return pack;
  }

 private:
  static void check_count(std::size_t count, std::size_t most, std::string_view what, std::string_view remedy) {
    if (count <= most) return;
    reject(ErrorCode::limit_exceeded,
           fmt::format("there are {} {}, and psxsplash holds {}; {}", count, what, most, remedy));
  }

  void gather() {
    check_count(scene_->objects.size(), max_objects, "objects", "join or remove some");
    check_count(scene_->scripts.size(), 1, "scripts for the whole scene", "join them, or give each to an object");
    for (std::size_t index = 0; index < scene_->objects.size(); ++index) {
      const PsxObject& entry = scene_->objects[index];
      if (entry.needs_collider()) colliders_.push_back(static_cast<std::uint16_t>(index));
      if (entry.object.interactable) interactables_.push_back(static_cast<std::uint16_t>(index));
      lua_index(entry.script);
    }
    if (!scene_->scripts.empty()) lua_index(scene_->scripts.front());
    for (const PsxTrigger& entry : scene_->triggers) {
      if (entry.trigger.enabled) {
        triggers_.push_back(&entry);
        lua_index(entry.script);
      } else {
        warnings_.push_back(fmt::format("the trigger {} is left out: psxsplash cannot start one switched off",
                                        in_quotes(entry.trigger.name)));
      }
    }
    check_count(colliders_.size(), max_colliders, "colliders", "make some objects static in the level, or remove some");
    check_count(triggers_.size(), max_triggers, "triggers", "join or remove some");
    check_count(scripts_.size(), max_lua_files, "Lua files", "let objects share them");
    if (!scene_->links.empty() || !scene_->blocked.empty()) {
      warnings_.emplace_back("a splashpack has no links or blocked tags, so those are left out");
    }
  }

  std::uint16_t lua_index(const std::optional<PsxScript>& script) { return script ? lua_index(*script) : no_index; }

  /// Adds the script if it is new. The engine keeps each file's variables apart, so equal bytes are not enough.
  std::uint16_t lua_index(const PsxScript& script) {
    const auto found = std::ranges::find_if(scripts_, [&script](const PsxScript* other) { return *other == script; });
    const auto index = static_cast<std::uint16_t>(found - scripts_.begin());
    if (found == scripts_.end()) scripts_.push_back(&script);
    return index;
  }

  /// `units` falls as the GTE scale rises.
  template <std::integral T>
  [[nodiscard]] T fit(double units, std::string_view what) const {
    const double limit = std::numeric_limits<T>::max();
    if (std::abs(std::round(units)) <= limit && (std::is_signed_v<T> || units >= 0)) {
      return static_cast<T>(std::llround(units));
    }
    const double scale = unit_ * fixed_one;
    reject(
        ErrorCode::limit_exceeded,
        fmt::format("{} does not fit the console's numbers at --gte-scale {}; rebake with --gte-scale {:.0f} or more",
                    what, scale, std::ceil(scale * std::abs(units) / limit)));
  }

  /// Says so if a setting is stored coarsely enough for a player to notice.
  void note_rounding(std::string_view what, double wished, double stored, std::string_view measure) {
    constexpr double noticeable = 0.15;
    if (std::abs(stored - wished) <= noticeable * wished) return;
    warnings_.push_back(fmt::format("{0} of {1:.3g} {3} is stored as {2:.3g} {3}; a smaller --gte-scale is more exact",
                                    what, wished, stored, measure));
  }

  void put_setting(std::size_t field, std::string_view what, double value, double step, std::string_view measure) {
    const auto stored = fit<std::uint16_t>(value / step, what);
    note_rounding(what, value, stored * step, measure);
    put(bytes_, field, stored);
  }

  void put_count(std::size_t field, std::size_t count) { put(bytes_, field, static_cast<std::uint16_t>(count)); }

  void write_header() {
    bytes_[0] = std::byte{'S'};
    bytes_[1] = std::byte{'P'};
    put(bytes_, header::version, written_version);
    put_count(header::lua_files, scripts_.size());
    put_count(header::objects, scene_->objects.size());
    put_count(header::colliders, colliders_.size());
    put_count(header::interactables, interactables_.size());
    put_count(header::triggers, triggers_.size());
    put(bytes_, header::scene_lua_file, scene_->scripts.empty() ? no_index : lua_index(scene_->scripts.front()));

    const AgentSettings& player = scene_->player;
    const WalkerSettings& walker = player.walker;
    const double speed_step = unit_ * frames_a_second;
    put_setting(header::player_height, "the player's height", walker.height, unit_, "m");
    put_setting(header::player_radius, "the player's radius", walker.radius, unit_, "m");
    put_setting(header::walk_speed, "the walking speed", walker.speed, speed_step, "m/s");
    put_setting(header::sprint_speed, "the sprinting speed", walker.sprint_speed, speed_step, "m/s");
    put_setting(header::jump_speed, "the jumping speed", std::sqrt(2 * walker.gravity * walker.jump_height), unit_,
                "m/s");
    put_setting(header::gravity, "gravity", walker.gravity, unit_, "m/s/s");

    const DVec3 eyes = turned(standing_place() + DVec3(0, walker.height, 0)) / unit_;
    for (int axis = 0; axis < 3; ++axis) {
      put(bytes_, header::spawn + 2 * axis, fit<std::int16_t>(eyes[axis], "the player's starting place"));
    }
    const double half_turns = internal::degrees_of({player.facing.y, 0 - player.facing.x}) / 180;
    put(bytes_, header::spawn_rotation + 2, static_cast<std::int16_t>(std::llround(half_turns * fixed_one)));
  }

  /// A walker starts on the nearest floor, but the engine drops a player who is not over one.
  DVec3 standing_place() {
    const DVec3 feet = scene_->player.position;
    if (const auto floor = floor_under(scene_->navmesh, feet, scene_->player.walker.height)) {
      return start_ = {feet.x, *floor, feet.z};
    }
    start_ = scene_->navmesh.regions()[region_nearest(scene_->navmesh, feet)].centroid();
    warnings_.push_back(
        fmt::format("the player at ({:.2f}, {:.2f}, {:.2f}) is over no floor, so starts at ({:.2f}, {:.2f}, {:.2f})",
                    feet.x, feet.y, feet.z, start_.x, start_.y, start_.z));
    return start_;
  }

  void write_point(DVec3 stored, const std::string& owner) {
    for (int axis = 0; axis < 3; ++axis) append(bytes_, fit<std::int32_t>(stored[axis] / unit_, in_quotes(owner)));
  }

  template <class Thing>
  void write_bounds(const Thing& thing) {
    const Box box = thing.transform.apply(thing.box);
    write_point(glm::min(turned(box.min), turned(box.max)), thing.name);
    write_point(glm::max(turned(box.min), turned(box.max)), thing.name);
  }

  void write_object(std::size_t index) {
    const PsxObject& entry = scene_->objects[index];
    const Object& object = entry.object;
    append(bytes_, std::uint32_t{0});  // No mesh.
    write_point(turned(object.transform.apply(object.box.centre())), object.name);
    const Transform rotation{{}, object.transform.rotation};
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 3; ++column) {
        DVec3 axis(0);
        axis[column] = fixed_one;
        append(bytes_, static_cast<std::int32_t>(std::llround(turned(rotation.apply(turned(axis)))[row])));
      }
    }
    append(bytes_, std::uint16_t{0});  // No triangles.
    append(bytes_, lua_index(entry.script));
    append(bytes_, std::uint32_t{object.enabled ? 1U : 0U});
    const auto interactable = std::ranges::lower_bound(interactables_, index) - interactables_.begin();
    append(bytes_, object.interactable ? static_cast<std::uint16_t>(interactable) : no_index);
    bytes_.resize(bytes_.size() + 6);
    write_bounds(object);
  }

  void write_collider(std::uint16_t index) {
    write_bounds(scene_->objects[index].object);
    append(bytes_, solid);
    append(bytes_, every_layer);
    append(bytes_, index);
    append(bytes_, std::uint32_t{0});
  }

  void write_trigger(const PsxTrigger& entry) {
    write_bounds(entry.trigger);
    append(bytes_, lua_index(entry.script));
    bytes_.resize(bytes_.size() + 6);
  }

  void write_interactable(std::uint16_t index) {
    const Object& object = scene_->objects[index].object;
    const Interactable& use = *object.interactable;
    const std::string name = in_quotes(object.name);
    const double radius = use.radius / unit_;
    const double squared = std::round(radius * radius / fixed_one);
    if (squared > std::numeric_limits<std::int32_t>::max()) {
      reject(ErrorCode::limit_exceeded,
             fmt::format("the radius of {} does not fit the console's numbers; reduce it", name));
    }
    note_rounding(name + "'s radius", use.radius, std::sqrt(squared * fixed_one) * unit_, "m");
    const double frames = std::round(use.cooldown * frames_a_second);
    if (frames >= no_index) {  // The engine takes that value for "never again".
      reject(ErrorCode::limit_exceeded, fmt::format("the cooldown of {} is over the {:.0f} s that psxsplash holds; "
                                                    R"(shorten it, or give "repeatable": false)",
                                                    name, std::floor(no_index / frames_a_second)));
    }
    append(bytes_, static_cast<std::int32_t>(squared));
    append(bytes_, cross_button);
    append(bytes_, static_cast<std::uint8_t>((use.repeatable ? repeatable_flag : 0) |
                                             (use.require_line_of_sight ? line_of_sight_flag : 0)));
    append(bytes_, static_cast<std::uint16_t>(frames));
    append(bytes_, std::uint16_t{0});
    append(bytes_, index);
    bytes_.resize(bytes_.size() + 16);  // No prompt.
  }

  void write_nav_block() {
    const Bytes block =
        checked(exporting::write_psx_nav(scene_->navmesh, {.start = region_nearest(scene_->navmesh, start_)}));
    put(bytes_, header::nav_regions, get<std::uint16_t>(block, 0));
    put(bytes_, header::nav_portals, get<std::uint16_t>(block, 2));
    append(bytes_, block);
  }

  void write_script(const PsxScript& script, std::size_t record) {
    put(bytes_, record, static_cast<std::uint32_t>(bytes_.size()));
    put(bytes_, record + 4, static_cast<std::uint32_t>(script.bytes.size()));
    append(bytes_, script.bytes);
    pad(bytes_);

    const std::string_view text = importing::as_text(script.bytes);
    if (text.starts_with("\x1BLua")) return;
    if (text.starts_with("\xEF\xBB\xBF") || text.find('\0') != std::string_view::npos) {
      warnings_.push_back(fmt::format(
          "{}: psxsplash's Lua cannot read UTF-16 or a byte order mark; save it as plain UTF-8", script.file));
    } else if (calls_wend(text)) {
      warnings_.push_back(fmt::format("{} uses the table `wend`, which psxsplash does not have", script.file));
    }
  }

  static bool calls_wend(std::string_view source) {
    for (std::size_t at = source.find("wend."); at != std::string_view::npos; at = source.find("wend.", at + 1)) {
      const std::string_view line = source.substr(0, at).substr(source.substr(0, at).rfind('\n') + 1);
      if (line.find("--") == std::string_view::npos) return true;
    }
    return false;
  }

  void write_names() {
    if (scene_->objects.empty()) return;
    put(bytes_, header::names, static_cast<std::uint32_t>(bytes_.size()));
    for (const PsxObject& entry : scene_->objects) {
      const std::string& name = entry.object.name;
      check_count(name.size(), max_name_bytes, fmt::format("bytes in the name {}", in_quotes(name)), "shorten it");
      append(bytes_, static_cast<std::uint8_t>(name.size()));
      append(bytes_, name);
      append(bytes_, std::uint8_t{0});
    }
    pad(bytes_);
  }

  const PsxScene* scene_;
  double unit_;
  Bytes bytes_;
  DVec3 start_{0};
  std::vector<const PsxScript*> scripts_;
  std::vector<const PsxTrigger*> triggers_;
  std::vector<std::uint16_t> colliders_;      ///< Objects' indices, ascending.
  std::vector<std::uint16_t> interactables_;  ///< The same.
  std::vector<std::string> warnings_;
};

}  // namespace
}  // namespace playstation

Result<PsxExport> export_splashpack(const PsxScene& scene) {
  return playstation::guarded([&scene] { return playstation::NewPack(scene).write(); });
}

}  // namespace wend
