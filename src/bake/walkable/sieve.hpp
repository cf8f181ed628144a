#pragma once

#include <span>
#include <vector>

#include "bake/voxelize/voxelize.hpp"

namespace wend::baking {

/// Metres. Coplanar triangles differ by rounding alone, which must not reorder them from cell to cell.
inline constexpr double height_noise = 1e-6;

/// Some cells of a strip.
struct StripPart {
  const Strip* strip = nullptr;
  std::int16_t x0 = 0;
  std::int16_t x1 = 0;
  bool walkable = false;
};

/// Picks out the voxels of a row that decide its floors. Most of a level's walls do no more than shut off the floor
/// that they stand on, and that is quicker to see a pair of strips at a time than in sorted columns.
class Sieve {
 public:
  /// With `keep_all` it only sorts, which makes it its own oracle.
  Sieve(const TileInput& tile, const Voxels& voxels, const TriangleFlags& ledges, bool keep_all);

  /// From left to right. They last until the next call. Neighbours on one plane come as one part, so it marks the
  /// triangles of the later ones in `is_floor`.
  [[nodiscard]] std::span<const StripPart> sift(int z, std::span<std::uint8_t> is_floor);

 private:
  /// A walkable strip, whose cells before `next` are known to be open or shut.
  struct Floor : StripPart {
    std::int16_t next = 0;
  };
  struct Facing {
    bool walkable = false;
    bool upward = false;
  };

  template <class Target, class Visit>
  bool for_each_overlap(std::span<const StripPart> parts, std::vector<Target>& floors, Visit visit);
  void gather(int z);
  bool shut_floors();
  void shut(Floor& floor, int x0, int x1);
  bool keep_what_matters();

  const Grid& grid_;
  const Voxels& voxels_;
  bool keep_all_;
  std::vector<Facing> facings_;  ///< Of each of the tile's triangles.
  std::vector<Floor> floors_;
  std::vector<StripPart> obstacles_;
  std::vector<StripPart> doubtful_;     ///< No floors, but they may bear on one.
  std::vector<std::uint8_t> verdicts_;  ///< On each of those.
  std::vector<StripPart> open_;
  std::vector<StripPart> kept_;
};

}  // namespace wend::baking
