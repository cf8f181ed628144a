#pragma once

#include <span>
#include <vector>

#include "values.hpp"
#include "wend/platformer/platform_agent.hpp"
#include "wend/world/event.hpp"

namespace wend::capi {

static_assert(counted({EventKind::trigger_enter, EventKind::trigger_exit, EventKind::collide, EventKind::interact,
                       EventKind::jumped, EventKind::landed, EventKind::fell_out, EventKind::link_started,
                       EventKind::link_ended, EventKind::arrived, EventKind::failed, EventKind::stuck,
                       EventKind::tags_changed}));
static_assert(counted({Activity::idle, Activity::planning, Activity::walking, Activity::waiting, Activity::on_link,
                       Activity::blocked, Activity::falling}));

/// The fields that a world's events and a 2D agent's have in common.
template <class AnyEvent>
wend_event shared_fields(const AnyEvent& event, DVec3 position) {
  return {.link = to_c(event.link),
          .tags = event.tags.bits(),
          .position = to_c(position),
          .speed = event.speed,
          .kind = static_cast<wend_event_kind>(event.kind),
          .link_kind = static_cast<wend_step_kind>(event.link_kind),
          .reason = static_cast<wend_reason>(event.reason),
          .completed = event.completed};
}

inline wend_event event_to_c(const PlatformEvent& event) { return shared_fields(event, {event.position, 0}); }

inline wend_event event_to_c(const Event& event) {
  wend_event made = shared_fields(event, event.position);
  made.agent = to_c(event.agent);
  made.trigger = to_c(event.trigger);
  made.object = to_c(event.object);
  return made;
}

/// Keeps the events in `kept`, and points `told` at them unless it is null.
template <class AnyEvent>
void tell_events(std::span<const AnyEvent> events, std::vector<wend_event>& kept, wend_events* told) {
  if (told == nullptr) return;
  kept.clear();
  for (const AnyEvent& event : events) kept.push_back(event_to_c(event));
  *told = {kept.data(), static_cast<std::uint32_t>(kept.size())};
}

}  // namespace wend::capi
