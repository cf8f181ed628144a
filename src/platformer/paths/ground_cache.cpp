#include "platformer/paths/ground_cache.hpp"

#include <bit>

namespace wend::platforms {

void GroundCache::use(const AgentBody& body) {
  constexpr std::size_t max_bodies = 16;
  auto shelf = std::ranges::find(shelves_, body, &Shelf::body);
  if (shelf == shelves_.end()) {
    if (shelves_.size() < max_bodies) shelves_.emplace_back();
    shelf = std::ranges::min_element(shelves_, {}, &Shelf::last_use);
    shelf->body = body;
    shelf->entries.clear();
    shelf->pieces.clear();
  }
  shelf_ = &*shelf;
  shelf_->last_use = ++uses_;
  if (shelf_->entries.size() < map_.graph.size()) {
    shelf_->entries.resize(map_.graph.size());
    shelf_->pieces.reserve(std::bit_ceil(shelf_->entries.size()));
  }
}

void GroundCache::refresh(std::uint32_t head, Entry& entry) {
  const Stop& stop = map_.graph.stop(head);
  const Instance& instance = map_.instance(stop.surface);
  const AgentBody& body = shelf_->body;
  // A larger body may meet things that are too far away to stir the segment.
  const ChangeList& stirred = map_.graph.stirred();
  const bool current = span_of(body) <= instance.reach() && entry.measured >= stirred.changed(head);
  entry.measured = stirred.clock();
  entry.checked = map_.clock;
  if (current) return;
  const Ground ground = meter_.ground(map_, stop.surface, stop.segment, body);
  entry.count = static_cast<std::uint32_t>(ground.size());
  if (entry.count > entry.room) {
    entry.room = std::bit_ceil(entry.count);
    entry.first = static_cast<std::uint32_t>(shelf_->pieces.size());
    shelf_->pieces.resize(shelf_->pieces.size() + entry.room);
  }
  std::ranges::copy(ground, shelf_->pieces.begin() + entry.first);
}

}  // namespace wend::platforms
