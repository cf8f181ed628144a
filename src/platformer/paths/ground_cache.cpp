#include "platformer/paths/ground_cache.hpp"

#include "platformer/paths/room.hpp"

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
    grow_table(shelf_->entries, map_.graph.size());
    shelf_->pieces.reserve(shelf_->entries.capacity());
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
  const auto is_live = [&](std::uint32_t other) {
    return map_.graph.stop(other).surface != none && map_.graph.stop(other).head == other &&
           shelf_->entries[other].measured >= stirred.changed(other);
  };
  shelf_->pieces.store(shelf_->entries, head, meter_.ground(map_, stop.surface, stop.segment, body), is_live, spare_);
}

}  // namespace wend::platforms
