// Part of batch.cpp, which compiles it once for each instruction set.
#if defined(WEND_COLLISIONS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEND_COLLISIONS_INL
#undef WEND_COLLISIONS_INL
#else
#define WEND_COLLISIONS_INL
#endif

#include "steering/batch/perceive_inl.hpp"
#include "steering/batch/scoring_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wend::steering::HWY_NAMESPACE {

/// Limits on how fast each agent may close on what is near it.
template <bool Flight>
class Brakes {
 public:
  using Arrow = Arrows<Flight>;

  void clear() { count_ = 0; }

  /// Speeds along `toward`: `easy` is what it should keep to, and `hard` what it must to stay clear.
  HWY_INLINE void add(Mask valid, const Arrow& toward, Floats easy, Floats hard, Floats fastest) {
    const Mask binds = hn::And(valid, hn::Min(easy, hard) < fastest);
    limits_[count_] = {toward, pick(binds, easy, all(huge)), pick(binds, hard, all(huge))};
    count_ += none(binds) ? 0 : 1;
  }

  /// Slides a wanted velocity along each limit in turn. The nearest come last, and so have the last word.
  HWY_INLINE Arrow ease(Arrow velocity, Floats max_speed) const {
    for (int pass = 0; pass < 2; ++pass) {
      for (std::size_t i = count_; i-- > 0;) velocity = slide(velocity, limits_[i].toward, limits_[i].easy);
    }
    return velocity.at_most(max_speed);
  }

  /// Slides, and then slows, until every hard limit holds.
  HWY_INLINE Arrow enforce(Arrow velocity) const {
    for (std::size_t i = count_; i-- > 0;) velocity = slide(velocity, limits_[i].toward, limits_[i].hard);
    Floats share = all(1.0F);
    for (std::size_t i = 0; i < count_; ++i) {
      const Floats closing = velocity.dot(limits_[i].toward);
      const Floats allowed = positive(limits_[i].hard) + all(1e-4F);
      share = hn::Min(share, allowed / hn::Max(closing, allowed));
    }
    return velocity * share;
  }

 private:
  struct Limit {
    Arrow toward;
    Floats easy;
    Floats hard;
  };

  HWY_INLINE static Arrow slide(const Arrow& velocity, const Arrow& toward, Floats limit) {
    return velocity - toward * positive(velocity.dot(toward) - limit);
  }

  std::size_t count_ = 0;
  Limit limits_[max_contacts + 1];
};

/// AvoidCollisions for one vector of agents.
template <bool Flight>
struct CollisionAvoidance {
  using Arrow = Arrows<Flight>;

  const Agents<Flight>& agents;
  const AvoidCollisions& settings;
  std::span<const Float3> receptors;
  float* row;
  Floats speed;  ///< That each agent wants.
  double seconds;

  void run(const Group& group, const Nearest& nearest, Brakes<Flight>& brakes) const {
    const Floats fastest = hn::Max(agents.max_speed, agents.velocity.length());
    for (std::size_t i = 0; i < std::min<std::size_t>(nearest.count, settings.most); ++i) {
      Seen<Flight> seen;
      see<Flight>(agents, group, nearest.keys[i], Float3{0}, nullptr, seen);
      seen.valid = hn::And(seen.valid, seen.distance() <= all(settings.range));
      const Floats radii = positive(agents.place.w + seen.radius);
      const Quads intent = gather(seen.records, &Record::intent);
      const Mask mutual = intent.w > zero();
      const Floats share = pick(mutual, intent.w / hn::Max(intent.w + agents.priority, all(tiny)), all(1.0F));
      const Floats weight = seen.significance * all(settings.weight) * hn::Min(all(1.0F), share + share);

      Mask balls = seen.valid;
      if (group.boxes > 0) {
        const Mask boxes = hn::And(seen.valid, seen.half_size.dot(seen.half_size) > zero());
        balls = hn::AndNot(boxes, balls);
        if (!none(boxes)) score_box(seen, radii, only(boxes, weight));
        // An edge that is already set out for the body has no thickness, so its ends are not in the way.
        const Mask beside = hn::Abs(seen.centre.dot(seen.axes.forward)) < seen.half_size.x - all(1e-3F);
        seen.valid = hn::And(seen.valid, hn::Or(hn::Or(balls, beside), radii > zero()));
      }
      if (!none(balls)) score_ball(seen, radii, only(balls, weight));
      add_limits(seen, radii, mutual, share, agents.sensor_frame.in(intent.xyz<Flight>()), fastest, brakes);
    }
  }

  /// The same side for two agents that face each other, whichever way up they are.
  HWY_INLINE Arrow left_of(const Arrow& direction) const {
    if constexpr (!Flight) return direction.turned_left();
    const Frames<Flight>& frame = agents.sensor_frame;
    const Arrow level = Arrow{frame.forward.z, frame.left.z, frame.up.z}.cross(direction);
    const Arrow steep = Arrow{frame.forward.x, frame.left.x, frame.up.x}.cross(direction);
    return pick(level.dot(level) > all(0.01F), level, steep).unit();
  }

  HWY_INLINE void raise(std::size_t receptor, Floats danger) const {
    store(hn::Max(load(row + receptor * lanes), danger), row + receptor * lanes);
  }

  /// With the relative velocity w, the offset p, b = p.w and c = p.p - R^2, the ball is hit when the discriminant
  /// b^2 - c w.w is positive, and 1 / time is (b + its root) / c. So no receptor needs a division.
  HWY_INLINE void score_ball(const Seen<Flight>& seen, Floats radii, Floats weight) const {
    const Arrow offset = seen.centre + left_of(seen.direction) * (radii * all(settings.keep_right));
    const Floats distance = offset.length();
    const Floats reach = positive(hn::Min(radii * all(1 + settings.margin), distance - radii * all(0.05F)));
    const Floats c = hn::Max(distance * distance - reach * reach, all(tiny));
    const Floats per_c = all(1.0F) / (c + radii * radii * all(0.3F));
    // A grazing blow counts for less, so that the danger has no step at the ball's edge.
    const Floats per_depth = all(1.0F) / hn::Max(reach * reach * speed * speed * all(0.5F), all(tiny));
    // What lies beyond the target is never met.
    const Floats soonest = hn::Max(all(1 / settings.horizon), stop_rate());
    for (std::size_t i = 0; i < receptors.size(); ++i) {
      const Arrow closing = Arrow::of(receptors[i]) * speed - seen.velocity;
      const Floats b = offset.dot(closing);
      const Floats discriminant = positive(b * b - c * closing.dot(closing));
      const Floats rate = (b + hn::Sqrt(discriminant)) * per_c - soonest;
      raise(i, positive(rate) * hn::Min(discriminant * per_depth, all(1.0F)) * weight);
    }
  }

  /// One over the time in which each agent would reach a target that it stops at.
  HWY_INLINE Floats stop_rate() const {
    return only(hn::AndNot(agents.passes_target, agents.has_target),
                speed / (agents.target_distance + agents.place.w + all(tiny)));
  }

  /// The slab test against the box grown by the radii. Grazing it is nearly harmless, since the agent slides.
  HWY_NOINLINE void score_box(const Seen<Flight>& seen, Floats radii, Floats weight) const {
    const Arrow centre = seen.axes.in(seen.centre);
    const Floats grown = radii * all(1 + settings.margin);
    const Arrow half = seen.half_size + Arrow::of(grown, grown, grown);
    const Floats cushion = agents.place.w * all(1.0F) + all(tiny);
    const Floats soonest = all(1 / settings.horizon);
    const Floats arrival = all(1.0F) / hn::Max(stop_rate(), all(tiny));
    const Floats last_moment = arrival - agents.place.w / hn::Max(speed, all(tiny));
    for (std::size_t i = 0; i < receptors.size(); ++i) {
      const Arrow closing = Arrow::of(receptors[i]) * speed - seen.velocity;
      const Arrow local = seen.axes.in(closing);
      Floats enter = all(-1e-3F);
      Floats leave = last_moment;
      clip(centre.x, half.x, local.x, enter, leave);
      clip(centre.y, half.y, local.y, enter, leave);
      if constexpr (Flight) clip(centre.z, half.z, local.z, enter, leave);
      const Floats head_on = only(enter <= leave, positive(closing.dot(seen.direction)));
      raise(i, positive(head_on / (positive(enter) * head_on + cushion) - soonest) * weight);
    }
  }

  HWY_INLINE static void clip(Floats centre, Floats half, Floats speed, Floats& enter, Floats& leave) {
    const Floats slowness = all(1.0F) / pick(hn::Abs(speed) < all(1e-9F), all(1e-9F), speed);
    const Floats first = (centre - half) * slowness;
    const Floats second = (centre + half) * slowness;
    enter = hn::Max(enter, hn::Min(first, second));
    leave = hn::Min(leave, hn::Max(first, second));
  }

  /// The easy limit shares out the change in closing speed that the gap calls for, as in reciprocal velocity obstacles
  /// (van den Berg et al. 2011). The hard one gives each agent its share of the gap alone, as buffered Voronoi cells do
  /// (Zhou et al. 2017), so that it holds whatever the other does.
  HWY_INLINE void add_limits(const Seen<Flight>& seen, Floats radii, Mask mutual, Floats share, const Arrow& intent,
                             Floats fastest, Brakes<Flight>& brakes) const {
    const Floats gap = seen.span - radii;
    const Floats mine = agents.velocity.dot(seen.direction);
    const Floats theirs = seen.velocity.dot(seen.direction);
    // Who gives way heeds where the other wants to go, even if it is held up.
    const Floats deference = only(mutual, positive(share + share - all(1.0F)));
    const Floats expected = theirs + deference * hn::Min(intent.dot(seen.direction) - theirs, zero());
    const Floats room = (gap - radii * all(0.0F)) * all(1 / std::max(settings.braking_time, seconds));
    const Floats kept = (all(1.0F) - share) * (mine * all(1.0F) + theirs * all(0.0F));
    const Floats easy = kept + share * (room + expected);
    const Floats slack = positive(gap + radii * all(0.02F)) * all(1 / seconds);
    const Floats hard = pick(mutual, share * slack, slack + theirs);
    brakes.add(seen.valid, seen.direction, easy, hard, fastest);
  }
};

}  // namespace wend::steering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
