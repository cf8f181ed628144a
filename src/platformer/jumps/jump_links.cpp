#include "wend/platformer/jump_links.hpp"

#include "platformer/jumps/linker.hpp"
#include "wend/core/internal/ranges.hpp"

namespace wend {

Result<void> MovementProfile::validate() const {
  return internal::check_ranges({{"the body's height", body.height, 0.001, 1e6},
                                 {"the body's width", body.width, 0.001, 1e6},
                                 {"max_slope", body.max_slope, 0, 75},
                                 {"speed", speed, 0.001, 1e6},
                                 {"ground_acceleration", ground_acceleration, 0.001, platforms::infinity},
                                 {"air_acceleration", air_acceleration, 0.001, platforms::infinity},
                                 {"gravity", gravity, 0.001, 1e9},
                                 {"max_fall_speed", max_fall_speed, 0.001, platforms::infinity},
                                 {"jump_height", jump_height, 0, 1e6},
                                 {"jump_cut", jump_cut, 0, 1},
                                 {"air_jumps", static_cast<double>(air_jumps), 0, 8},
                                 {"tick_rate", tick_rate, 10, 1000},
                                 {"climb_speed", climb_speed.value_or(1), 0.001, 1e6}});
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
    return internal::check_ranges({{"margin", margin.value_or(0), 0, 1e6},
                                   {"max_drop", max_drop.value_or(0), 0, 1e9},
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
