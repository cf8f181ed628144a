#pragma once

#include <vector>

#include "navmesh/paths/query.hpp"

namespace wend::navigation {

/// Turns a search's route into the points and steps that a caller gets.
class PathWriter {
 public:
  void clear() { places_.clear(); }
  /// The path's points and steps must be empty.
  void write(const MapState& map, const Route& route, bool follow_floor, Path3& path);

  [[nodiscard]] std::span<const Place> places() const { return places_; }

 private:
  /// Where a straight walk passes from one region's plane to another's.
  struct Crossing {
    double share = 0;
    Place place;
  };

  void add(const Place& place, PathStep<DVec3> step);
  void add_slopes(const Place& from, const Place& to);

  const MapState* map_ = nullptr;
  Path3* path_ = nullptr;
  std::vector<Place> places_;
  std::vector<Crossing> crossings_;
  std::vector<std::size_t> ends_;
};

}  // namespace wend::navigation
