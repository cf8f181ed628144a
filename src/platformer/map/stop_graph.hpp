#pragma once

#include <cstdint>
#include <vector>

#include "platformer/map/change_list.hpp"

namespace wend::platforms {

/// A point where a path may do anything but walk on: an end of a segment, a link's point or a join.
struct Stop {
  DVec2 local{};
  double offset = 0;             ///< From the segment's start, in its surface's units.
  std::uint32_t surface = none;  ///< `none` for a free slot.
  std::uint32_t segment = 0;
  std::uint32_t head = 0;  ///< The segment's first stop, which names the segment throughout the map.
  std::uint32_t behind = none;
  std::uint32_t ahead = none;
  std::uint32_t first_port = none;
};

/// Where a link or a corner meets a stop. The ports of one link or corner form a ring.
struct Port {
  std::uint32_t stop = none;
  std::uint32_t next = none;  ///< At the same stop.
  std::uint32_t sibling = none;
  std::uint32_t link = none;  ///< `none` for a corner.
  std::uint32_t point = 0;    ///< Which of the link's points it is.
  std::uint32_t join = none;  ///< For a corner between two surfaces, its first `JoinHalf`.
  double turn = 0;            ///< A corner's angle, in quarter turns.
};

/// The graph that searches run on.
class StopGraph {
 public:
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(stops_.size()); }
  [[nodiscard]] const Stop& stop(std::uint32_t index) const { return stops_[index]; }
  [[nodiscard]] const Port& port(std::uint32_t index) const { return ports_[index]; }

  /// Gives the segment's head.
  std::uint32_t add_segment(std::uint32_t surface, std::uint32_t segment, DVec2 from, DVec2 to);
  /// With all the ports on it. A link's must have been removed.
  void remove_segment(std::uint32_t head);
  void renumber_segment(std::uint32_t head, std::uint32_t segment);
  /// Calls `visit(index, port)` for each port on a segment.
  template <class Visit>
  void visit_ports(std::uint32_t head, const Visit& visit) const {
    for (std::uint32_t at = head; at != none; at = stops_[at].ahead) {
      for (std::uint32_t port = stops_[at].first_port; port != none; port = ports_[port].next)
        visit(port, ports_[port]);
    }
  }
  /// The last stop at or before an offset, but never the segment's end.
  [[nodiscard]] std::uint32_t stop_before(std::uint32_t head, double offset) const;
  /// The stop at an offset, made if there is none. It goes with its last port.
  std::uint32_t stop_at(std::uint32_t head, double offset, DVec2 local);

  /// Adds a port to the ring of `port.sibling`, or to a new ring if that is `none`.
  std::uint32_t add_port(Port port);
  void remove_port(std::uint32_t index);
  /// Gives the port at `a`.
  std::uint32_t add_corner(std::uint32_t a, std::uint32_t b, double turn, std::uint32_t join = none);

  [[nodiscard]] std::uint64_t clock() const { return touched_.clock(); }
  /// Says that the ways to and from a stop may have changed.
  void touch(std::uint32_t index) { touched_.touch(index); }
  /// Calls `visit(stop, is_new)` for each stop, removed ones too, that has been touched since the clock read `since`.
  template <class Visit>
  void changes(std::uint64_t since, const Visit& visit) const {
    touched_.visit(since, [&](std::uint32_t stop) { visit(stop, histories_[stop].made > since); });
  }

  /// Says that a segment has moved, or that something near it has.
  void stir(std::uint32_t head) { stirred_.touch(head); }
  [[nodiscard]] const ChangeList& stirred() const { return stirred_; }

 private:
  struct History {
    std::uint64_t made = 0;
    std::uint32_t recent = none;  ///< For a head: where on its segment to start looking for an offset.
  };

  std::uint32_t make_stop(const Stop& stop);
  void free_stop(std::uint32_t index);
  void unhook(std::uint32_t port);

  std::vector<Stop> stops_;
  std::vector<History> histories_;
  std::vector<Port> ports_;
  std::uint32_t free_stop_ = none;
  std::uint32_t free_port_ = none;
  ChangeList touched_;
  ChangeList stirred_;
};

}  // namespace wend::platforms
