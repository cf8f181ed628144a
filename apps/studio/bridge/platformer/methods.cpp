// The Platformer view's methods.

#include <memory>
#include <optional>
#include <utility>

#include "bridge/bridge.hpp"
#include "bridge/platformer/stage.hpp"
#include "wend/formats/files.hpp"

namespace wend::studio {
namespace {

tl::unexpected<Error> not_flat() {
  return fail(ErrorCode::invalid_argument, "the scene is not 2D; give it a 2D level");
}

struct PlatformEditor {
  FlatLevels levels;
  std::optional<PlatformStage> stage;

  /// The page must ask for it before the scene's first step, so that it sees where everything starts.
  Result<PlatformStage*> stage_of(const Bridge& bridge) {
    const Result<PlayedScene*> played = bridge.scene();
    if (!played) return fail(played.error());
    if ((*played)->scene().platform_world() == nullptr) return not_flat();
    if (!stage || !stage->shows(*played)) stage.emplace(bridge.played);
    return &*stage;
  }

  /// Puts an edited scene in the running one's place. One with a fault leaves that running.
  Result<Json> swap_in(Bridge& bridge, const Call& call) {
    Result<RunningScene> read = RunningScene::read(path_from_utf8(call.text("file")));
    if (!read) return fail(read.error());
    if (read->platform_world() == nullptr) return not_flat();
    const auto played = std::make_shared<PlayedScene>(std::move(*read));
    PlatformStage next(played);
    if (stage && stage->shows(bridge.played.get())) next.carry_on_from(*stage);
    stage = std::move(next);
    bridge.played = played;
    return Json();
  }
};

}  // namespace

void add_platformer_methods(Bridge& bridge) {
  const auto editor = std::make_shared<PlatformEditor>();
  const auto on_stage = [&bridge, editor](auto method) -> Method {
    return [&bridge, editor, method](Call& call) {
      return editor->stage_of(bridge).and_then(
          [&](PlatformStage* stage) -> Result<Json> { return std::invoke(method, *stage, call); });
    };
  };
  auto& methods = bridge.methods;
  methods["platformer.levels"] = [editor](Call& call) { return editor->levels.describe(call); };
  methods["platformer.swap"] = [&bridge, editor](Call& call) { return editor->swap_in(bridge, call); };
  methods["platformer.watch"] = on_stage(&PlatformStage::watch);
  methods["platformer.ground"] = on_stage(&PlatformStage::find_ground);
  methods["platformer.send"] = on_stage(&PlatformStage::send);
  methods["platformer.survey"] = on_stage(&PlatformStage::survey);
  methods["platformer.miss"] =
      on_stage([editor](PlatformStage& stage, Call& call) { return stage.nearest_miss(call, editor->levels); });
}

}  // namespace wend::studio
