#include <algorithm>
#include <cmath>

#include "bake/walkable/horizon.hpp"
#include "bake/walkable/walkable.hpp"

namespace wend::baking {
namespace {

class RowLinker {
 public:
  RowLinker(const TileInput& tile, Walkable& walkable)
      : tile_(tile), floors_(walkable.floors), high_steps_(walkable.high_steps) {}

  void link_all() {
    const std::vector<Span>& spans = floors_.spans;
    Index next_row = 0;
    for (Index from = 0; from < spans.size(); ++from) {
      const Span& span = spans[from];
      // Spans come from left to right, so one that ends before this span ends before the later ones too.
      while (next_row < spans.size() &&
             (spans[next_row].z <= span.z || (spans[next_row].z == span.z + 1 && spans[next_row].x1 <= span.x0))) {
        ++next_row;
      }
      for (Index to = next_row; to < spans.size() && spans[to].z == span.z + 1 && spans[to].x0 < span.x1; ++to) {
        if (spans[to].x1 > span.x0) link_spans(from, to);
      }
    }
    floors_.set_links(links_);
  }

 private:
  void link_spans(Index from, Index to) {
    const std::span<const Run> near_runs = floors_.runs[from];
    const std::span<const Run> far_runs = floors_.runs[to];
    auto near = near_runs.begin();
    auto far = far_runs.begin();
    while (near != near_runs.end() && far != far_runs.end()) {
      const int end = std::min(near->x1, far->x1);
      for (int x = std::max(near->x0, far->x0); x < end;) {
        if (plainly_connects(*near, *far, x, end)) {
          add_link(from, to, {x, end});
          break;
        }
        Horizon horizon{x, end};
        if (connects(*near, *far, horizon)) add_link(from, to, horizon);
        x = horizon.end;
      }
      near->x1 == end ? ++near : ++far;
    }
  }

  /// The usual answer, for all the cells at once.
  [[nodiscard]] bool plainly_connects(const Run& near, const Run& far, int x0, int x1) const {
    const Ramp rise = near.floor - far.floor;
    return std::min(near.ceiling.base, far.ceiling.base) == open_sky.base &&
           std::max(std::abs(rise.at(x0)), std::abs(rise.at(x1 - 1))) <= near.climb;
  }

  bool connects(const Run& near, const Run& far, Horizon& horizon) {
    const double headroom = tile_.grid.headroom;
    if (!horizon.exceeds(near.ceiling - far.floor, headroom)) return false;
    if (!horizon.exceeds(far.ceiling - near.floor, headroom)) return false;
    const double climb = std::max(near.climb, far.climb);
    if (!horizon.exceeds(near.floor - far.floor, climb) && !horizon.exceeds(far.floor - near.floor, climb)) return true;
    const int z = floors_.spans[far.span].z;
    const int first = horizon.x + (high_step_spacing - horizon.x % high_step_spacing) % high_step_spacing;
    for (int x = first; x < horizon.end; x += high_step_spacing) {
      note_high_step(tile_, {x + 0.5, z}, near.floor.at(x), far.floor.at(x), high_steps_);
    }
    return false;
  }

  void add_link(Index from, Index to, const Horizon& cells) {
    if (links_.empty() || links_.back().from != from || links_.back().to != to || links_.back().x1 != cells.x) {
      links_.push_back({from, to, static_cast<std::int16_t>(cells.x)});
    }
    links_.back().x1 = static_cast<std::int16_t>(cells.end);
  }

  const TileInput& tile_;
  FloorGraph& floors_;
  std::vector<HighStep>& high_steps_;
  std::vector<Link> links_;
};

}  // namespace

void link_rows(const TileInput& tile, Walkable& walkable) { RowLinker(tile, walkable).link_all(); }

}  // namespace wend::baking
