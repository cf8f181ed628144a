// Part of batch.cpp, which compiles it once for each instruction set.
#if defined(WEND_PERCEIVE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEND_PERCEIVE_INL
#undef WEND_PERCEIVE_INL
#else
#define WEND_PERCEIVE_INL
#endif

#include "steering/batch/agents_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wend::steering::HWY_NAMESPACE {

// A key is a percept's rounded distance, and below that its place in its group. So the order of keys has no ties.
inline constexpr std::uint32_t no_key = ~0U;
inline constexpr std::uint32_t place_mask = (1U << index_bits) - 1;
inline constexpr float distance_levels = 0x1p31F;

/// The nearest percepts of one group to each agent, nearest first.
struct Nearest {
  std::size_t count = 0;  ///< The most that any lane has. Others end in `no_key`.
  Ints keys[max_seen];
};

/// From 2 to 2^32 a float's top four bits are the same, and the next twelve give it to within 0.8%, near or far.
HWY_INLINE Ints key_of(Mask unwanted, Floats level, Ints place) {
  const Ints bits = hn::ShiftLeft<4>(hn::BitCast(int_tag, level + all(2.0F)));
  const Ints key = hn::Or(hn::And(bits, all_ints(~place_mask)), place);
  return hn::Or(key, hn::BitCast(int_tag, hn::VecFromMask(float_tag, unwanted)));
}

/// Keys in no order.
class Candidates {
 public:
  static constexpr std::uint32_t run_length = 64;

  explicit Candidates(Nearest& nearest, int most) : nearest_(nearest), most_(most) {}

  /// Where a run of keys may be written.
  HWY_INLINE Ints* open_run() {
    if (count_ + run_length > capacity) {
      select();
      std::copy_n(nearest_.keys, nearest_.count, keys_);
      count_ = nearest_.count;
    }
    return keys_ + count_;
  }

  /// Dropping the keys that no lane wants pays only where they are most of them.
  HWY_INLINE void close_run(const Ints* end, bool sparse) {
    if (!sparse) {
      count_ = end - keys_;
      return;
    }
    std::size_t count = count_;
    for (const Ints* key = keys_ + count; key != end; ++key) {
      keys_[count] = *key;
      count += is_empty(*key) ? 0 : 1;
    }
    count_ = count;
  }

  HWY_INLINE void select() {
    if (most_ <= 4) return select_by<4>();
    if (most_ <= 6) return select_by<6>();
    select_by<8>();
  }

 private:
  static constexpr std::size_t capacity = 256;

  HWY_INLINE static bool is_empty(Ints key) { return hn::AllTrue(int_tag, key == all_ints(no_key)); }

  /// Each pass sifts the least few keys into registers, and leaves the rest for the next. No lane takes a branch.
  template <std::size_t Few>
  HWY_NOINLINE void select_by() {
    std::size_t found = 0;
    const Ints* const end = keys_ + count_;
    for (std::size_t first = 0; found == first && found < most_ && first < count_; first += Few) {
      Ints least[Few];
      for (Ints& kept : least) kept = all_ints(no_key);
      for (Ints* key = keys_ + first; key != end; ++key) {
        Ints rest = *key;
        for (Ints& kept : least) {
          const Ints greater = hn::Max(rest, kept);
          kept = hn::Min(rest, kept);
          rest = greater;
        }
        *key = rest;  // The first few that come out are empty.
      }
      for (std::size_t i = 0; i < Few; ++i) {
        nearest_.keys[first + i] = least[i];
        found += is_empty(least[i]) ? 0 : 1;
      }
    }
    nearest_.count = std::min(found, most_);
  }

  Nearest& nearest_;
  std::size_t most_;
  std::size_t count_ = 0;
  Ints keys_[capacity];
};

/// Lanes whose agents lie close together, and the box round them.
struct Huddle {
  std::size_t begin;
  std::size_t end;
  Float3 low;
  Float3 high;
};

HWY_INLINE Huddle huddle_from(const LaneVectors& positions, std::size_t first, std::size_t count, Float3 largest) {
  const auto at = [&](std::size_t lane) { return Float3{positions.x[lane], positions.y[lane], positions.z[lane]}; };
  Huddle huddle{first, first + 1, at(first), at(first)};
  for (; huddle.end < count; ++huddle.end) {
    const Float3 low = glm::min(huddle.low, at(huddle.end));
    const Float3 high = glm::max(huddle.high, at(huddle.end));
    if (high.x - low.x > largest.x || high.y - low.y > largest.y || high.z - low.z > largest.z) break;
    huddle.low = low;
    huddle.high = high;
  }
  return huddle;
}

/// Whether a box could be in range of any of the huddle. It spares most walls the exact test.
template <bool Flight>
HWY_INLINE bool may_reach(const Huddle& huddle, const Quad& centre, const Quad& bounds, float range) {
  const auto apart = [&](int axis, float at, float half) {
    return std::max(huddle.low[axis] - at, at - huddle.high[axis]) - half;
  };
  return std::max({apart(0, centre.x, bounds.x), apart(1, centre.y, bounds.y),
                   Flight ? apart(2, centre.z, bounds.z) : 0.0F}) <= range;
}

/// Inside several balls, the nearest centre still comes first.
HWY_INLINE Floats to_surface(Floats to_centre, float radius) {
  return hn::Max(to_centre - all(radius), to_centre * all(1e-7F));
}

/// How a group's percepts are measured. Balls of one size are ranked by their squared distance, which needs no root.
enum class Measure : std::uint8_t { equal_balls, balls, boxes };

/// Tests percepts against a huddle's lanes, all at once.
template <bool Flight>
struct Scanner {
  using Arrow = Arrows<Flight>;

  Ints own;  ///< Each agent's place in this group, if it has one.
  const Agents<Flight>& agents;
  const Group& group;
  float range;

  /// `Floors` is false where heights cannot part any pair.
  template <Measure Kind, bool Floors>
  HWY_NOINLINE void scan(const Huddle& huddle, Mask active, Candidates& candidates) const {
    const Arrow position = agents.place.template xyz<Flight>();
    const Floats foot = agents.place.z;
    const Floats top = agents.fine.w;
    const Ints own_place = own;
    const float reach = std::max(range + group.extent.widest, 1e-6F);
    const Floats per_unit = all(distance_levels / (Kind == Measure::equal_balls ? reach * reach : range));
    const Floats last_level = pick(active, all(distance_levels * 1.000004F), all(-1.0F));
    const Record* const records = group.records.data();
    PerceptGrid::Runs runs;
    for (const PerceptGrid::Run run : group.grid.near(huddle.low, huddle.high, range, runs)) {
      for (std::uint32_t place = run.begin; place < run.end;) {
        Ints* keys = candidates.open_run();
        const std::uint32_t end = std::min(run.end, place + Candidates::run_length);
        for (Ints places = all_ints(place); place < end; ++place, places += all_ints(1)) {
          const Record& record = records[place];
          Arrow offset = position - Arrow::of(record.place);
          Mask unwanted = hn::RebindMask(float_tag, own_place == places);
          if (Kind == Measure::boxes && !to_box(huddle, place, offset, unwanted)) continue;
          const Floats level = per_unit * (Kind == Measure::equal_balls ? offset.dot(offset)
                                                                        : to_surface(offset.length(), record.place.w));
          unwanted = hn::Or(unwanted, level > last_level);
          if constexpr (Floors)
            unwanted = hn::Or(unwanted, hn::Or(all(record.place.z) >= top, foot >= all(record.fine.w)));
          *keys++ = key_of(unwanted, level, places);
        }
        candidates.close_run(keys, Flight || huddle.end - huddle.begin < agents.count);
      }
    }
  }

  /// Turns the offset from a box's centre into that from its nearest point. False if it is far from all the huddle.
  HWY_INLINE bool to_box(const Huddle& huddle, std::uint32_t place, Arrow& offset, Mask& unwanted) const {
    const BoxRecord& box = group.box_records[place];
    if (!may_reach<Flight>(huddle, group.records[place].place, box.bounds, range)) return false;
    offset = Frames<Flight>{Arrow::of(box.forward), Arrow::of(box.left), Arrow::of(box.up)}.in(offset);
    if (box.bounds.w != 0) unwanted = hn::Or(unwanted, offset.y < all(-1e-3F - group.grid.slack()));
    offset = Arrow::of(positive(hn::Abs(offset.x) - all(box.forward.w)), positive(hn::Abs(offset.y) - all(box.left.w)),
                       positive(hn::Abs(offset.z) - all(box.up.w)));
    return true;
  }

  HWY_INLINE void run(const Huddle& huddle, Candidates& candidates) const {
    const Mask active = hn::AndNot(hn::FirstN(float_tag, huddle.begin), hn::FirstN(float_tag, huddle.end));
    const Extent& extent = group.extent;
    if (group.boxes > 0) return scan<Measure::boxes, !Flight>(huddle, active, candidates);
    // Beside a much greater radius, squared distances would all round to the same few levels.
    if (extent.narrowest != extent.widest || extent.widest > range)
      return scan<Measure::balls, !Flight>(huddle, active, candidates);
    if (Flight || none(hn::Or(all(extent.max.z) >= agents.fine.w, agents.place.z >= all(extent.lowest_top)))) {
      return scan<Measure::equal_balls, false>(huddle, active, candidates);
    }
    scan<Measure::equal_balls, !Flight>(huddle, active, candidates);
  }
};

template <bool Flight>
HWY_NOINLINE void find_nearest(const Agents<Flight>& agents, const Group& group, const Sense& sense, Nearest& nearest) {
  const Ints own = hn::IfThenElse(hn::LoadU(int_tag, agents.groups.data()) == all_ints(sense.group),
                                  hn::LoadU(int_tag, agents.places.data()), all_ints(no_key));
  const Scanner<Flight> scanner{own, agents, group, sense.range + group.grid.slack()};
  const LaneVectors positions = unpack(agents.place.template xyz<Flight>());
  Candidates candidates(nearest, sense.most);
  for (std::size_t first = 0; first < agents.count;) {
    const Huddle huddle = huddle_from(positions, first, agents.count, group.grid.largest_box());
    scanner.run(huddle, candidates);
    first = huddle.end;
  }
  candidates.select();
}

/// One percept for each agent, in the sensor's frame.
template <bool Flight>
struct Seen {
  using Arrow = Arrows<Flight>;

  Mask valid;
  PerLane<std::uint32_t> places;
  PerLane<const Record*> records;
  Arrow centre;
  Arrow velocity;
  Floats radius;
  Floats significance;
  Arrow direction;  ///< To the nearest point of its box or centre, of length 1.
  Floats span;      ///< The distance to that point.
  Floats per_span;

  // Where the group has box records.
  Frames<Flight> axes;
  Arrow half_size;
  Mask one_sided;

  HWY_INLINE Floats distance() const { return positive(span - radius); }
};

/// Where things coincide they still need a direction, and each the opposite of the other's.
template <bool Flight>
HWY_NOINLINE Arrows<Flight> parting_direction(const Agents<Flight>& agents, const PerLane<std::uint32_t>& places) {
  const auto scatter = [](std::uint32_t place) {
    const DVec3 turns = glm::fract(DVec3{0.8191725133961645, 0.6710436067037893, 0.5497004779019703} * (place + 1.0));
    const DVec3 point = DVec3{turns.x, turns.y, Flight ? turns.z : 0.5} - 0.5;
    return unit(point).value_or(own_forward);
  };
  LaneVectors directions;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    directions.set(lane, unit(scatter(places[lane]) - scatter(agents.places[lane])).value_or(own_forward));
  }
  return agents.sensor_frame.in(directions.packed<Flight>());
}

/// Loads the boxes, and gives the way to their nearest points. From inside or on one, the direction is through the
/// nearest face, inward.
template <bool Flight>
HWY_INLINE Arrows<Flight> see_boxes(const Agents<Flight>& agents, const Group& group, Seen<Flight>& seen,
                                    Arrows<Flight>& inward, Mask& within) {
  using Arrow = Arrows<Flight>;
  PerLane<const BoxRecord*> boxes;
  for (std::size_t lane = 0; lane < lanes; ++lane) boxes[lane] = &group.box_records[seen.places[lane]];
  const Quads forward = gather(boxes, &BoxRecord::forward);
  const Quads left = gather(boxes, &BoxRecord::left);
  const Quads up = Flight ? gather(boxes, &BoxRecord::up) : Quads{zero(), zero(), zero(), zero()};
  const Frames<Flight>& frame = agents.sensor_frame;
  seen.axes = {frame.in(forward.xyz<Flight>()), frame.in(left.xyz<Flight>()), frame.in(up.xyz<Flight>())};
  const Arrow half = seen.half_size = Arrow::of(forward.w, left.w, up.w);
  seen.one_sided = Flight ? hn::Not(every_lane()) : gather(boxes, &BoxRecord::bounds).w > zero();

  Arrow self = seen.axes.in(-seen.centre);
  self.y = pick(seen.one_sided, positive(self.y), self.y);
  const Arrow depth = half - Arrow::of(hn::Abs(self.x), hn::Abs(self.y), hn::Abs(self.z));
  const Arrow side = Arrow::of(sign_of(self.x), sign_of(self.y), sign_of(self.z));
  const Arrow gap = Arrow::of(hn::Min(depth.x, zero()) * side.x, hn::Min(depth.y, zero()) * side.y,
                              hn::Min(depth.z, zero()) * side.z);
  const Mask by_y = depth.y <= depth.x;
  Arrow face = Arrow::of(hn::IfThenZeroElse(by_y, side.x), only(by_y, side.y), zero());
  if constexpr (Flight) face = pick(depth.z < hn::Min(depth.x, depth.y), Arrow{zero(), zero(), side.z}, face);
  inward = -seen.axes.out(face);
  within = hn::And(half.dot(half) > zero(), gap.dot(gap) < all(tiny));
  return seen.axes.out(gap);
}

/// `eye` is where the agents look from, and `flatten` is null or a normal; both are in the sensor's frame.
template <bool Flight>
HWY_INLINE void see(const Agents<Flight>& agents, const Group& group, Ints keys, const Float3& eye,
                    const Arrows<Flight>* flatten, Seen<Flight>& seen) {
  using Arrow = Arrows<Flight>;
  const auto valid = keys != all_ints(no_key);
  seen.valid = hn::RebindMask(float_tag, valid);
  hn::StoreU(hn::IfThenElseZero(valid, hn::And(keys, all_ints(place_mask))), int_tag, seen.places.data());
  for (std::size_t lane = 0; lane < lanes; ++lane) seen.records[lane] = &group.records[seen.places[lane]];
  const Quads place = gather(seen.records, &Record::place);
  const Quads fine = gather(seen.records, &Record::fine);
  const Quads velocity = gather(seen.records, &Record::velocity);
  const Arrow offset = (place.xyz<Flight>() - agents.place.template xyz<Flight>()) +
                       (fine.xyz<Flight>() - agents.fine.template xyz<Flight>());
  seen.centre = agents.sensor_frame.in(offset)-Arrow::of(eye);
  seen.velocity = agents.sensor_frame.in(velocity.xyz<Flight>());
  seen.radius = place.w;
  seen.significance = velocity.w;

  Arrow nearest = seen.centre;
  Arrow inward = Arrow::nothing();
  Mask within = hn::Not(every_lane());
  if (group.needs_box_records()) nearest = see_boxes(agents, group, seen, inward, within);
  if (flatten != nullptr) {
    nearest = nearest.across(*flatten);
    seen.centre = seen.centre.across(*flatten);
    seen.velocity = seen.velocity.across(*flatten);
  }
  seen.span = nearest.length();
  seen.per_span = all(1.0F) / hn::Max(seen.span, all(1e-6F));
  seen.direction = nearest * seen.per_span;
  if (group.boxes > 0) seen.direction = pick(within, inward, seen.direction);
  const Mask coincide = hn::AndNot(within, hn::And(seen.valid, seen.span < all(1e-6F)));
  if (!none(coincide)) seen.direction = pick(coincide, parting_direction(agents, seen.places), seen.direction);
}

}  // namespace wend::steering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
