#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "wend/core/handle.hpp"
#include "wend/core/result.hpp"
#include "wend/world/platform_world.hpp"
#include "wend/world/world.hpp"

namespace wend {

using ScriptId = Handle<struct ScriptIdKind>;
/// Whose events a script hears. With no owner it is the scene's, and hears them all.
using ScriptOwner = std::variant<std::monostate, TriggerId, ObjectId>;

struct ScriptSettings {
  /// Lua instructions, 1,000 or more, for each call of a hook. Work done by the libraries counts too.
  std::uint64_t instruction_limit = 1'000'000;
  std::size_t memory_limit = std::size_t{16} << 20;  ///< Bytes, 65,536 or more, for each script.
  std::uint64_t seed = 0;                            ///< With a script's name and its owner's, it seeds `math.random`.
  double metre = 1;     ///< In the world's units, above 0. It scales the steering presets and a flyer's defaults.
  bool y_down = false;  ///< 2D only: each y is negated on its way to and from the scripts.
};

struct ScriptMessage {
  enum class Kind : std::uint8_t { log, error };

  Kind kind = Kind::log;
  ScriptId script;
  std::string file;  ///< The name that the script was added under.
  int line = 0;      ///< From 1, or 0 if no line is at fault.
  std::string text;  ///< One line of UTF-8, without the place.

  /// `file:line: text`.
  [[nodiscard]] std::string describe() const;
};

/// Lua 5.4 scripts that drive a world, each in a sandbox of its own: see docs/scripting.md. An error ends one call of
/// one hook, and becomes a message. Use it from one thread.
class Scripts {
 public:
  /// The world must outlive it, and stay where it is.
  explicit Scripts(World& world, const ScriptSettings& settings = {});
  explicit Scripts(PlatformWorld& world, const ScriptSettings& settings = {});
  Scripts(Scripts&& other) noexcept;
  Scripts& operator=(Scripts&& other) noexcept;
  ~Scripts();

  /// Compiles source text, and runs none of it. Fails for a syntax error, as `name:line: cause`, for a stale owner and
  /// for settings out of range. An owner may have several scripts.
  Result<ScriptId> add(std::string_view name, std::string_view source, ScriptOwner owner = {});
  Result<void> remove(ScriptId id);

  /// These things have no names in a world. Each call gives one a name for scripts, in place of its earlier use.
  void name_link(std::string_view name, LinkId link);
  void name_navmesh(std::string_view name, MeshId mesh);
  void name_surface(std::string_view name, SurfaceId surface);
  void name_marker(std::string_view name, MarkerId marker);
  /// The same for a steering profile, which is checked when a script first uses it. The presets have their own names.
  void name_profile(std::string_view name, const SteeringProfile& profile);

  /// Runs the body, and then `onStart`, of each script that has not started. Call it before the world's first step.
  void start();
  /// Call it after each step of the world, with that step's events and length. It does what `start` does, calls the
  /// events' hooks in order, and then each `onStep`.
  void update(std::span<const Event> events, double seconds);

  /// The logged lines and errors since the last call, in order. Repeats of an error are left out, and so are lines past
  /// the limits in docs/limits.md.
  [[nodiscard]] std::vector<ScriptMessage> take_messages();
  /// How many calls have ended in an error, repeats included.
  [[nodiscard]] std::size_t error_count() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace wend
