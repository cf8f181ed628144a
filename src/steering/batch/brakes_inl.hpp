// Part of batch.cpp, which compiles it once for each instruction set.
#if defined(WEND_BRAKES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEND_BRAKES_INL
#undef WEND_BRAKES_INL
#else
#define WEND_BRAKES_INL
#endif

#include "steering/batch/lanes_inl.hpp"
#include "steering/plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace wend::steering::HWY_NAMESPACE {

/// Limits on how fast each agent may close on what is near it.
template <bool Flight>
class Brakes {
 public:
  using Arrow = Arrows<Flight>;

  void clear() { easy_count_ = hard_count_ = 0; }

  /// Speeds along `toward`: `easy` is what it should keep to, and `hard` what it must to stay clear.
  HWY_INLINE void add(Mask valid, const Arrow& toward, Floats easy, Floats hard, Floats fastest) {
    const Mask eases = hn::And(valid, easy < fastest);
    if (!none(eases)) easy_[easy_count_++] = {toward, pick(eases, easy, all(huge))};
    const Mask binds = hn::And(valid, hard < fastest);
    if (!none(binds)) hard_[hard_count_++] = {toward, pick(binds, hard, all(huge))};
  }

  /// Slides a wanted velocity along each limit in turn. The nearest come last, and so have the last word.
  HWY_INLINE Arrow ease(Arrow velocity, Floats max_speed, Floats pace) const {
    const Floats wedged = positive(all(1.0F) - pace / hn::Max(max_speed * all(wedged_pace), all(tiny)));
    Limit held{Arrow::nothing(), zero()};
    for (std::size_t i = easy_count_; i-- > 0;) {
      const Limit& limit = easy_[i];
      const Mask binds = velocity.dot(limit.toward) > limit.speed;
      velocity = limit.slide(velocity);
      // If that breaks the limit before, an agent that has come to a halt goes on to where both hold. So it backs out
      // of a wedge, and no arch stands for long before a door. One that still moves does better to squeeze on.
      const Arrow along = held.toward.across(limit.toward);
      const Floats excess = only(binds, positive(velocity.dot(held.toward) - held.speed) * wedged);
      velocity = velocity - along * (excess / hn::Max(along.dot(along), all(0.2F)));
      held = {pick(binds, limit.toward, held.toward), pick(binds, limit.speed, held.speed)};
    }
    return velocity.at_most(max_speed);
  }

  /// Slides, and then slows, until every hard limit holds. It cannot outrun what comes faster than `fastest`.
  HWY_INLINE Arrow enforce(Arrow velocity, Floats fastest) const {
    if (hard_count_ == 0) return velocity;
    for (std::size_t i = hard_count_; i-- > 0;) velocity = hard_[i].slide(velocity);
    Floats share = hn::Min(all(1.0F), (fastest * all(1.001F) + all(1e-6F)) / hn::Max(velocity.length(), all(tiny)));
    for (const Limit& limit : std::span(hard_, hard_count_)) {
      const Floats allowed = positive(limit.speed) + all(1e-4F);
      share = hn::Min(share, allowed / hn::Max(velocity.dot(limit.toward), allowed));
    }
    return velocity * share;
  }

 private:
  static constexpr float wedged_pace = 0.15F;  ///< As a share of the top speed.

  struct Limit {
    Arrow toward;
    Floats speed;

    HWY_INLINE Arrow slide(const Arrow& velocity) const {
      return velocity - toward * positive(velocity.dot(toward) - speed);
    }
  };

  Limit easy_[max_contacts];
  Limit hard_[max_contacts];
  std::size_t easy_count_ = 0;
  std::size_t hard_count_ = 0;
};

}  // namespace wend::steering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
