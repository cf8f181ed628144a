#include "wend/platformer/jump_links.hpp"

#include "platformer/jumps/linker.hpp"
#include "wend/core/internal/ranges.hpp"
#include "wend/platformer/internal/movement_ranges.hpp"

namespace wend {

Result<void> MovementProfile::validate() const {
  namespace allowed = internal::movement_ranges;
  return internal::check_ranges(
      {allowed::body_size.of("the body's height", body.height), allowed::body_size.of("the body's width", body.width),
       allowed::take_off_slope.of("max_slope", body.max_slope), allowed::speed.of("speed", speed),
       allowed::acceleration.of("ground_acceleration", ground_acceleration),
       allowed::acceleration.of("air_acceleration", air_acceleration), allowed::gravity.of("gravity", gravity),
       allowed::fall_speed.of("max_fall_speed", max_fall_speed), allowed::jump_height.of("jump_height", jump_height),
       allowed::jump_cut.of("jump_cut", jump_cut), allowed::air_jumps.of("air_jumps", air_jumps),
       allowed::tick_rate.of("tick_rate", tick_rate), allowed::speed.of("climb_speed", climb_speed.value_or(1))});
}

Result<void> JumpSettings::validate() const {
  for (const Ladder& ladder : ladders) {
    auto valid = internal::check_ranges({{"a ladder's x", ladder.bottom.x, -1e9, 1e9},
                                         {"a ladder's y", ladder.bottom.y, -1e9, 1e9},
                                         {"a ladder's height", ladder.height, 0, 1e9},
                                         {"a ladder's width", ladder.width, 0, 1e9}});
    if (!valid) return valid;
  }
  return movement.validate().and_then([this] {
    namespace allowed = internal::movement_ranges;
    return internal::check_ranges({allowed::margin.of("margin", margin.value_or(0)),
                                   allowed::max_drop.of("max_drop", max_drop.value_or(0)),
                                   {"detour", detour, 1, 100}});
  });
}

struct JumpLinks::State : jumps::Linker {
  using Linker::Linker;
};

JumpLinks::JumpLinks(std::unique_ptr<State> state) : state_(std::move(state)) {}
JumpLinks::JumpLinks(JumpLinks&& other) noexcept = default;
JumpLinks& JumpLinks::operator=(JumpLinks&& other) noexcept = default;
JumpLinks::~JumpLinks() = default;

Result<JumpLinks> JumpLinks::generate(PlatformMap& map, const JumpSettings& settings) {
  if (auto valid = settings.validate(); !valid) return fail(valid.error());
  JumpLinks links(std::make_unique<State>(map, settings));
  const Result<void> filled = links.state_->fill(jumps::whole_extent(platforms::MapState::of(map)));
  if (filled) return links;
  links.clear();
  return fail(filled.error());
}

Result<void> JumpLinks::update(std::span<const Box> changes) {
  std::vector<jumps::Bounds> boxes;
  for (const Box& box : changes) {
    if (box.empty()) continue;
    boxes.push_back({DVec2(box.min), DVec2(box.max)});
    if (!platforms::in_world(boxes.back().min) || !platforms::in_world(boxes.back().max)) {
      return fail(ErrorCode::invalid_argument, "a changed box must lie within 1e12 of the origin");
    }
  }
  std::vector<jumps::Bounds> areas;
  for (jumps::Bounds area : boxes) {
    std::vector<jumps::MadeLink> spoilt;
    state_->made.tree().visit(area, [&](std::uint32_t index) { spoilt.push_back(state_->made.items()[index]); });
    for (const jumps::MadeLink& link : spoilt) {
      (void)state_->map.remove_link(link.id);
      state_->made.remove(link);
      area.add(link.swept);
    }
    const auto near = std::ranges::find_if(
        areas, [&](const jumps::Bounds& other) { return other.grown(state_->search.column_width()).overlaps(area); });
    (near != areas.end() ? *near : areas.emplace_back()).add(area);
  }
  for (const jumps::Bounds& area : areas) {
    if (auto filled = state_->fill(area); !filled) return filled;
  }
  return {};
}

void JumpLinks::clear() {
  for (const jumps::MadeLink& link : state_->made.items()) (void)state_->map.remove_link(link.id);
  state_->made = {};
}

std::vector<LinkId> JumpLinks::links() const {
  std::vector<LinkId> ids(state_->made.items().size());
  std::ranges::transform(state_->made.items(), ids.begin(), &jumps::MadeLink::id);
  return ids;
}

std::optional<NearestMiss> JumpLinks::nearest_miss(DVec2 from, DVec2 goal, const CostProfile* costs) const {
  return jumps::find_nearest_miss(state_->map, state_->settings, from, goal, costs);
}

}  // namespace wend
