#include "world/leap_detours.hpp"

#include <algorithm>
#include <utility>

namespace wend::leaping {
namespace {

DVec2 nearest_on(const Portal& portal, DVec2 point) {
  const DVec2 along = portal.b - portal.a;
  const double share = glm::dot(point - portal.a, along) / std::max(glm::dot(along, along), 1e-18);
  return portal.a + along * std::clamp(share, 0.0, 1.0);
}

}  // namespace

Detours::Detours(std::span<const Region> regions, double speed)
    : regions_(regions), speed_(speed), first_portal_{0}, leaving_(regions.size()) {
  for (const Region& region : regions) {
    first_portal_.push_back(first_portal_.back() + static_cast<std::uint32_t>(region.portals.size()));
  }
}

void Detours::add(const Leap& leap) {
  leaving_[leap.from_region].push_back(static_cast<std::uint32_t>(leaps_.size()));
  leaps_.push_back(leap);
}

void Detours::offer(std::uint32_t node, std::uint32_t region, DVec2 at, double time) {
  if (time > limit_) return;
  Arrival& arrival = arrivals_[node];
  if (time >= arrival.time) return;
  arrival = {time, at, region};
  open_.push(time, node);
}

void Detours::spread(std::uint32_t region, DVec3 from, double limit) {
  const std::uint32_t start = first_portal_.back();
  limit_ = limit;
  arrivals_.reset(start + 1 + leaps_.size());
  visits_.reset(regions_.size());
  for (offer(start, region, ground(from), 0); !open_.empty();) {
    const std::uint32_t node = open_.pop().node;
    Arrival& here = arrivals_[node];
    if (std::exchange(here.settled, true)) continue;
    here.earlier = std::exchange(visits_[here.region].last, node);
    const auto walked_to = [&](DVec2 point) { return here.time + glm::distance(here.at, point) / speed_; };
    std::uint32_t portal_node = first_portal_[here.region];
    for (const Portal& portal : regions_[here.region].portals) {
      const DVec2 at = nearest_on(portal, here.at);
      offer(portal_node++, portal.neighbor, at, walked_to(at));
    }
    for (const std::uint32_t index : leaving_[here.region]) {
      const Leap& leap = leaps_[index];
      offer(start + 1 + index, leap.to_region, ground(leap.to), walked_to(ground(leap.from)) + leap.seconds());
    }
  }
}

double Detours::time_to(std::uint32_t region, DVec3 point) {
  double least = std::numeric_limits<double>::infinity();
  for (std::uint32_t node = visits_[region].last; node != no_arrival; node = arrivals_[node].earlier) {
    least = std::min(least, arrivals_[node].time + glm::distance(arrivals_[node].at, ground(point)) / speed_);
  }
  return least;
}

}  // namespace wend::leaping
