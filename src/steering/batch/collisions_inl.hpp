// Part of batch.cpp, which compiles it once for each instruction set.
#if defined(WEND_COLLISIONS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEND_COLLISIONS_INL
#undef WEND_COLLISIONS_INL
#else
#define WEND_COLLISIONS_INL
#endif

#include "steering/batch/brakes_inl.hpp"
#include "steering/batch/perceive_inl.hpp"
#include "steering/batch/scoring_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wend::steering::HWY_NAMESPACE {

/// AvoidCollisions for one vector of agents.
template <bool Flight>
struct CollisionAvoidance {
  using Arrow = Arrows<Flight>;

  // Shares of the two radii.
  static constexpr float least_gap = 0.17F;  ///< Keeps the danger of a touch finite.
  static constexpr float give = 0.02F;       ///< The overlap allowed between agents, so that a press does not lock.
  /// Of two agents that go the same way, the one in front makes this much more of the room. So a stream keeps moving.
  static constexpr float front_yields = 0.8F;

  const Agents<Flight>& agents;
  const AvoidCollisions& settings;
  std::span<const Float3> receptors;
  float* row;
  Floats speed;  ///< That each agent wants.
  double seconds;

  Arrow own_wish = agents.last_direction * agents.last_speed;
  Floats per_speed = all(0.5F) / hn::Max(agents.max_speed, all(1e-6F));
  Floats keep_right = all(settings.keep_right);
  Floats margin = all(settings.margin);
  Floats with_margin = all(1 + settings.margin / 4);  ///< Steering round all of it would close the gaps in a crowd.
  Floats per_step = all(1 / seconds);
  Floats per_braking = all(1 / std::max(settings.braking_time, seconds));
  /// One over the time in which each agent would reach a target that it stops at. What lies beyond is never met.
  Floats stop_rate = only(hn::AndNot(agents.passes_target, agents.has_target),
                          speed / (agents.target_distance + agents.place.w + all(tiny)));
  Floats calm_rate = hn::Max(all(1 / settings.horizon), stop_rate);

  void run(const Group& group, const Nearest& nearest, Brakes<Flight>& brakes) const {
    const Floats fastest = hn::Max(agents.max_speed, agents.velocity.length());
    for (std::size_t i = 0; i < std::min<std::size_t>(nearest.count, settings.most); ++i) {
      Seen<Flight> seen;
      see<Flight>(agents, group, nearest.keys[i], Float3{0}, nullptr, seen);
      seen.valid = hn::And(seen.valid, seen.distance() <= all(settings.range));
      const Floats radii = positive(agents.place.w + seen.radius);
      const Quads intent = gather(seen.records, &Record::intent);
      const Floats their_wish = agents.sensor_frame.in(intent.xyz<Flight>()).dot(seen.direction);
      const Mask mutual = intent.w > zero();
      const Floats by_rank = pick(mutual, intent.w / hn::Max(intent.w + agents.priority, all(tiny)), all(1.0F));
      const Floats behind = clamp((own_wish.dot(seen.direction) + their_wish) * per_speed, all(-1.0F), all(1.0F));
      const Floats share = by_rank - behind * hn::Min(by_rank, all(1.0F) - by_rank) * all(front_yields);
      const Floats weight = seen.significance * all(settings.weight) * hn::Min(all(1.0F), by_rank + by_rank);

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
      // Who ranks lower heeds where the other wants to go, even if it is held up.
      const Floats theirs = seen.velocity.dot(seen.direction);
      const Floats deference = only(mutual, positive(by_rank + by_rank - all(1.0F)));
      add_limits(seen, radii, mutual, share, theirs + deference * hn::Min(their_wish - theirs, zero()), fastest,
                 brakes);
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

  /// The relative velocities that hit a ball form a cone. At its middle the danger is the closing speed over the gap,
  /// which is one over the time to collision, and it falls to nothing at the rim. So the map has no steps.
  HWY_INLINE void score_ball(const Seen<Flight>& seen, Floats radii, Floats weight) const {
    const Floats reach = hn::Max(hn::Min(radii * with_margin, seen.span * all(1 - give)), all(1e-6F));
    const Floats gap = hn::Max(seen.span - reach + radii * all(least_gap), all(1e-6F));
    const Floats tangent = hn::Sqrt(positive(seen.span * seen.span - reach * reach));
    const Floats scale = weight / (gap * reach);
    const Floats per_closing = scale * reach;
    const Floats per_sideways = scale * tangent;
    const Arrow left = left_of(seen.direction);
    // The ball is taken to lie a little to the left.
    const Floats shift = radii * keep_right * seen.per_span;
    const Floats their_closing = seen.velocity.dot(seen.direction);
    const Arrow closing_slope = seen.direction * (speed * per_closing);
    const Floats closing_base = their_closing * per_closing + weight * calm_rate;
    const Arrow side = (left - seen.direction * shift) * per_sideways;
    const Arrow side_slope = side * speed;
    const Floats side_base = seen.velocity.dot(side);
    const Arrow above = Flight ? seen.direction.cross(left) * per_sideways : Arrow::nothing();
    const Arrow above_slope = above * speed;
    const Floats above_base = seen.velocity.dot(above);
    float* value = row;
    for (const Float3& direction : std::span(receptors)) {
      const Arrow receptor = Arrow::of(direction);
      Floats sideways = hn::Abs(receptor.dot(side_slope) - side_base);
      if constexpr (Flight) {
        const Floats upward = receptor.dot(above_slope) - above_base;
        sideways = Arrow{sideways, upward, zero()}.length();
      }
      store(hn::Max(load(value), receptor.dot(closing_slope) - closing_base - sideways), value);
      value += lanes;
    }
  }

  /// The slab test against the box grown by the radii. Grazing it is nearly harmless, since the agent slides.
  HWY_NOINLINE void score_box(const Seen<Flight>& seen, Floats radii, Floats weight) const {
    const Arrow centre = seen.axes.in(seen.centre);
    const Floats grown = radii * with_margin;
    const Arrow half = seen.half_size + Arrow::of(grown, grown, grown);
    const Floats cushion = agents.place.w + all(tiny);
    const Floats soonest = all(1 / settings.horizon);
    const Floats arrival = all(1.0F) / hn::Max(stop_rate, all(tiny));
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
      const Floats rate = head_on / (positive(enter) * head_on + cushion) - soonest;
      store(hn::Max(load(row + i * lanes), positive(rate) * weight), row + i * lanes);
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
  /// (van den Berg et al. 2011). The hard one gives each agent half of the gap, as buffered Voronoi cells do
  /// (Zhou et al. 2017), so that it holds whatever the other does.
  HWY_INLINE void add_limits(const Seen<Flight>& seen, Floats radii, Mask mutual, Floats share, Floats expected,
                             Floats fastest, Brakes<Flight>& brakes) const {
    const Floats gap = seen.span - radii;
    const Floats mine = agents.velocity.dot(seen.direction);
    const Floats theirs = seen.velocity.dot(seen.direction);
    const Floats room = (gap - radii * margin) * per_braking;
    const Floats spare = room + expected - mine;
    const Floats half = pick(mutual, all(0.5F), all(1.0F));
    const Floats easy = mine + spare * pick(spare < zero(), share, half);
    const Floats slack = positive(gap + radii * pick(mutual, all(give), all(-give / 4))) * per_step;
    const Floats hard = half * slack + hn::IfThenZeroElse(mutual, theirs);
    brakes.add(seen.valid, seen.direction, easy, hard, fastest);
  }
};

}  // namespace wend::steering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
