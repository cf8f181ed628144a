#include "platformer/map/stop_graph.hpp"

#include <utility>

namespace wend::platforms {
namespace {

constexpr double same_offset = 1e-7;

}  // namespace

std::uint32_t StopGraph::add_segment(std::uint32_t surface, std::uint32_t segment, DVec2 from, DVec2 to) {
  const std::uint32_t head = make_stop({from, 0, surface, segment});
  const std::uint32_t tail = make_stop({to, glm::distance(from, to), surface, segment, head, head});
  stops_[head].head = head;
  stops_[head].ahead = tail;
  histories_[head].recent = head;
  return head;
}

void StopGraph::remove_segment(std::uint32_t head) {
  for (std::uint32_t at = head; at != none;) {
    while (stops_[at].first_port != none) unhook(stops_[at].first_port);
    const std::uint32_t ahead = stops_[at].ahead;
    free_stop(at);
    at = ahead;
  }
}

void StopGraph::renumber_segment(std::uint32_t head, std::uint32_t segment) {
  for (std::uint32_t at = head; at != none; at = stops_[at].ahead) stops_[at].segment = segment;
}

std::uint32_t StopGraph::stop_before(std::uint32_t head, double offset) const {
  std::uint32_t at = histories_[head].recent;
  while (stops_[at].ahead != none && stops_[stops_[at].ahead].offset <= offset) at = stops_[at].ahead;
  while (at != head && (stops_[at].ahead == none || stops_[at].offset > offset)) at = stops_[at].behind;
  return at;
}

std::uint32_t StopGraph::stop_at(std::uint32_t head, double offset, DVec2 local) {
  const std::uint32_t behind = stop_before(head, offset);
  const std::uint32_t ahead = stops_[behind].ahead;
  histories_[head].recent = behind;
  if (offset - stops_[behind].offset <= same_offset) return behind;
  if (stops_[ahead].offset - offset <= same_offset) return ahead;
  const std::uint32_t made =
      make_stop({local, offset, stops_[head].surface, stops_[head].segment, head, behind, ahead});
  stops_[behind].ahead = made;
  stops_[ahead].behind = made;
  touch(behind);
  touch(ahead);
  return made;
}

std::uint32_t StopGraph::add_port(Port port) {
  if (free_port_ == none) {
    free_port_ = static_cast<std::uint32_t>(ports_.size());
    ports_.emplace_back();
  }
  const std::uint32_t index = free_port_;
  free_port_ = ports_[index].next;
  port.next = std::exchange(stops_[port.stop].first_port, index);
  port.sibling = port.sibling == none ? index : std::exchange(ports_[port.sibling].sibling, index);
  ports_[index] = port;
  touch(port.stop);
  return index;
}

void StopGraph::remove_port(std::uint32_t index) {
  const std::uint32_t at = ports_[index].stop;
  unhook(index);
  const Stop stop = stops_[at];
  if (stop.first_port != none || stop.behind == none || stop.ahead == none) return;
  stops_[stop.behind].ahead = stop.ahead;
  stops_[stop.ahead].behind = stop.behind;
  histories_[stop.head].recent = stop.behind;
  touch(stop.behind);
  touch(stop.ahead);
  free_stop(at);
}

std::uint32_t StopGraph::add_corner(std::uint32_t a, std::uint32_t b, double turn, std::uint32_t join) {
  const std::uint32_t first = add_port({.stop = a, .join = join, .turn = turn});
  add_port({.stop = b, .sibling = first, .join = join, .turn = turn});
  return first;
}

std::uint32_t StopGraph::make_stop(const Stop& stop) {
  if (free_stop_ == none) {
    free_stop_ = size();
    stops_.emplace_back();
    histories_.emplace_back();
    touched_.extend();
    stirred_.extend();
  }
  const std::uint32_t index = free_stop_;
  free_stop_ = stops_[index].ahead;
  stops_[index] = stop;
  touch(index);
  histories_[index].made = clock();
  return index;
}

void StopGraph::free_stop(std::uint32_t index) {
  stops_[index] = {.ahead = free_stop_};
  free_stop_ = index;
  touch(index);
}

void StopGraph::unhook(std::uint32_t port) {
  const Port gone = ports_[port];
  std::uint32_t* at = &stops_[gone.stop].first_port;
  while (*at != port) at = &ports_[*at].next;
  *at = gone.next;
  at = &ports_[port].sibling;
  for (; *at != port; at = &ports_[*at].sibling) touch(ports_[*at].stop);
  *at = gone.sibling;
  ports_[port] = {.next = free_port_};
  free_port_ = port;
  touch(gone.stop);
}

}  // namespace wend::platforms
