#include "wend/core/agent.hpp"

namespace wend {

std::string_view event_kind_name(EventKind kind) {
  switch (kind) {
    case EventKind::trigger_enter:
      return "trigger_enter";
    case EventKind::trigger_exit:
      return "trigger_exit";
    case EventKind::collide:
      return "collide";
    case EventKind::interact:
      return "interact";
    case EventKind::jumped:
      return "jumped";
    case EventKind::landed:
      return "landed";
    case EventKind::fell_out:
      return "fell_out";
    case EventKind::link_started:
      return "link_started";
    case EventKind::link_ended:
      return "link_ended";
    case EventKind::arrived:
      return "arrived";
    case EventKind::failed:
      return "failed";
    case EventKind::stuck:
      return "stuck";
    case EventKind::tags_changed:
      return "tags_changed";
  }
  return "unknown";
}

std::string_view activity_name(Activity activity) {
  switch (activity) {
    case Activity::idle:
      return "idle";
    case Activity::planning:
      return "planning";
    case Activity::walking:
      return "walking";
    case Activity::waiting:
      return "waiting";
    case Activity::on_link:
      return "on_link";
    case Activity::blocked:
      return "blocked";
    case Activity::falling:
      return "falling";
  }
  return "unknown";
}

}  // namespace wend
