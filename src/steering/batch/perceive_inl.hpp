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
inline constexpr std::int32_t no_key = std::numeric_limits<std::int32_t>::max();
inline constexpr std::int32_t place_mask = (1 << index_bits) - 1;
inline constexpr float distance_levels = 2046;

/// The nearest percepts of one group to each agent, nearest first.
struct Nearest {
  std::size_t count = 0;  ///< The most that any lane has. Others end in `no_key`.
  Ints keys[max_seen + 4];
};

/// Keys that some lane wants, in no order.
class Candidates {
 public:
  explicit Candidates(Nearest& nearest, int most) : nearest_(nearest), most_(most) {}

  HWY_INLINE void make_room() {
    if (count_ + run_length <= capacity) return;
    select();
    std::copy_n(nearest_.keys, nearest_.count, keys_);
    count_ = nearest_.count;
  }

  HWY_INLINE void add(Mask wanted, Floats level, std::uint32_t place) {
    const Ints key =
        hn::Or(hn::ShiftLeft<index_bits>(hn::ConvertTo(int_tag, clamp(level, zero(), all(distance_levels)))),
               hn::Set(int_tag, static_cast<std::int32_t>(place)));
    keys_[count_] = hn::IfThenElse(hn::RebindMask(int_tag, wanted), key, hn::Set(int_tag, no_key));
    count_ += none(wanted) ? 0 : 1;
  }

  /// Each pass sifts the four least keys into registers, and leaves the rest for the next. No lane takes a branch.
  HWY_INLINE void select() {
    const Ints empty = hn::Set(int_tag, no_key);
    std::size_t found = 0;
    for (std::size_t first = 0; found < most_; first += 4) {
      Ints least[4] = {empty, empty, empty, empty};
      for (std::size_t i = first; i < count_; ++i) {
        Ints key = keys_[i];
        for (Ints& kept : least) {
          const Ints greater = hn::Max(key, kept);
          kept = hn::Min(key, kept);
          key = greater;
        }
        keys_[i] = key;  // The first four that come out are empty.
      }
      for (std::size_t i = 0; i < 4; ++i) {
        nearest_.keys[first + i] = least[i];
        found += hn::AllTrue(int_tag, least[i] == empty) ? 0 : 1;
      }
      if (found < first + 4) break;
    }
    nearest_.count = std::min(found, most_);
  }

  static constexpr std::size_t run_length = 64;  ///< What may be added after `make_room`.

 private:
  static constexpr std::size_t capacity = 256;

  Nearest& nearest_;
  std::size_t most_;
  std::size_t count_ = 0;
  Ints keys_[capacity];
};

/// Lanes whose agents lie close together, and the box round them.
struct Huddle {
  std::size_t end;
  Float3 low;
  Float3 high;
};

HWY_INLINE Huddle huddle_from(const LaneVectors& positions, std::size_t first, std::size_t count, Float3 largest) {
  const auto at = [&](std::size_t lane) { return Float3{positions.x[lane], positions.y[lane], positions.z[lane]}; };
  Huddle huddle{first + 1, at(first), at(first)};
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

/// Tests each percept of a run against all the lanes at once.
template <bool Flight, bool Boxes>
HWY_INLINE void scan(const Agents<Flight>& agents, const Group& group, const Huddle& huddle, Mask active, Ints own,
                     float range, PerceptGrid::Run run, Candidates& candidates) {
  using Arrow = Arrows<Flight>;
  const Arrow position = agents.place.template xyz<Flight>();
  const Floats levels_per_unit = all(distance_levels / range);
  const Record* const records = group.records.data();
  for (std::uint32_t place = run.begin; place < run.end; ++place) {
    const Record& record = records[place];
    Arrow offset = position - Arrow::of(record.place);
    Mask wanted = hn::AndNot(hn::RebindMask(float_tag, own == hn::Set(int_tag, static_cast<int>(place))), active);
    if constexpr (Boxes) {
      const BoxRecord& box = group.box_records[place];
      if (!may_reach<Flight>(huddle, record.place, box.bounds, range)) continue;
      offset = Frames<Flight>{Arrow::of(box.forward), Arrow::of(box.left), Arrow::of(box.up)}.in(offset);
      if (box.bounds.w != 0) wanted = hn::And(wanted, offset.y > all(-1e-3F - group.grid.slack()));
      offset = Arrow::of(positive(hn::Abs(offset.x) - all(box.forward.w)),
                         positive(hn::Abs(offset.y) - all(box.left.w)), positive(hn::Abs(offset.z) - all(box.up.w)));
    }
    if constexpr (!Flight) {
      wanted = hn::And(wanted, hn::And(all(record.place.z) < agents.fine.w, agents.place.z < all(record.fine.w)));
    }
    const Floats level = (offset.length() - all(record.place.w)) * levels_per_unit;
    candidates.add(hn::And(wanted, level <= all(distance_levels + 0.01F)), level, place);
  }
}

template <bool Flight>
void find_nearest(const Agents<Flight>& agents, const Group& group, const Sense& sense, Nearest& nearest) {
  nearest.count = 0;
  if (group.members.empty()) return;
  const Ints own = hn::IfThenElse(
      hn::LoadU(int_tag, agents.groups.data()) == hn::Set(int_tag, static_cast<std::int32_t>(sense.group)),
      hn::LoadU(int_tag, agents.places.data()), hn::Set(int_tag, -1));
  const LaneVectors positions = unpack(agents.place.template xyz<Flight>());
  const float range = sense.range + group.grid.slack();
  Candidates candidates(nearest, sense.most);
  PerceptGrid::Runs runs;
  for (std::size_t first = 0; first < agents.count;) {
    const Huddle huddle = huddle_from(positions, first, agents.count, group.grid.largest_box());
    const Mask active = hn::AndNot(hn::FirstN(float_tag, first), hn::FirstN(float_tag, huddle.end));
    for (PerceptGrid::Run rest : group.grid.near(huddle.low, huddle.high, range, runs)) {
      while (rest.begin < rest.end) {
        const PerceptGrid::Run run{rest.begin, std::min<std::uint32_t>(rest.end, rest.begin + Candidates::run_length)};
        candidates.make_room();
        if (group.boxes > 0) {
          scan<Flight, true>(agents, group, huddle, active, own, range, run, candidates);
        } else {
          scan<Flight, false>(agents, group, huddle, active, own, range, run, candidates);
        }
        rest.begin = run.end;
      }
    }
    first = huddle.end;
  }
  candidates.select();
}

/// One percept for each agent, in the sensor's frame.
template <bool Flight>
struct Seen {
  using Arrow = Arrows<Flight>;

  Mask valid;
  PerLane<std::int32_t> places;
  PerLane<const Record*> records;
  Arrow centre;
  Arrow velocity;
  Floats radius;
  Floats significance;
  Arrow direction;  ///< To the nearest point of its box or centre, of length 1.
  Floats span;      ///< The distance to that point.

  // Where the group has box records.
  Frames<Flight> axes;
  Arrow half_size;
  Mask one_sided;

  HWY_INLINE Floats distance() const { return positive(span - radius); }
};

/// Where things coincide they still need a direction, and each the opposite of the other's.
template <bool Flight>
HWY_NOINLINE Arrows<Flight> parting_direction(const Agents<Flight>& agents, const PerLane<std::int32_t>& places) {
  const auto scatter = [](std::int32_t place) {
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
  const auto valid = keys < hn::Set(int_tag, no_key);
  seen.valid = hn::RebindMask(float_tag, valid);
  hn::StoreU(hn::IfThenElseZero(valid, hn::And(keys, hn::Set(int_tag, place_mask))), int_tag, seen.places.data());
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
  seen.direction = pick(within, inward, nearest * (all(1.0F) / hn::Max(seen.span, all(tiny))));
  const Mask coincide = hn::AndNot(within, hn::And(seen.valid, seen.span < all(1e-6F)));
  if (!none(coincide)) seen.direction = pick(coincide, parting_direction(agents, seen.places), seen.direction);
}

}  // namespace wend::steering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
