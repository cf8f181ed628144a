// Part of batch.cpp, which compiles it once for each instruction set.
#if defined(WEND_SCORING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEND_SCORING_INL
#undef WEND_SCORING_INL
#else
#define WEND_SCORING_INL
#endif

#include "steering/batch/lanes_inl.hpp"
#include "steering/plan.hpp"

HWY_BEFORE_NAMESPACE();
namespace wend::steering::HWY_NAMESPACE {

/// The context maps of a vector of agents: for each objective a row, with a vector for each receptor.
struct ContextMap {
  float* values;
  std::size_t receptors;
  std::size_t objectives;

  static constexpr std::size_t spare_rows = 2;

  [[nodiscard]] float* row(std::size_t objective) const { return values + objective * receptors * lanes; }
  [[nodiscard]] float* spare(std::size_t index) const { return row(objectives + index); }
};

HWY_INLINE Floats mapped(Mapping mapping, Floats t) {
  const Floats one = all(1.0F);
  if (HWY_LIKELY(mapping == Mapping::inverse_linear)) return one - t;
  switch (mapping) {
    case Mapping::linear:
      return t;
    case Mapping::squared:
      return t * t;
    case Mapping::inverse_squared:
      return one - t * t;
    case Mapping::root:
      return hn::Sqrt(t);
    case Mapping::inverse_root:
      return one - hn::Sqrt(t);
    default:
      return one;
  }
}

HWY_INLINE Floats combined(Combine combine, Floats so_far, Floats score) {
  constexpr float greatest = 1e18F;  // Keeps products, and the solver's sums, finite.
  if (HWY_LIKELY(combine == Combine::maximum)) return hn::Max(so_far, score);
  switch (combine) {
    case Combine::minimum:
      return hn::Min(so_far, score);
    case Combine::sum:
      return so_far + score;
    case Combine::difference:
      return so_far - score;
    case Combine::product:
      return clamp(so_far * score, all(-greatest), all(greatest));
    default:
      break;
  }
  return clamp(so_far / pick(score == zero(), all(1.0F), score), all(-greatest), all(greatest));
}

/// What a behaviour wants, for each agent.
template <bool Flight>
struct Aim {
  Mask valid;
  Arrows<Flight> direction;
  Floats strength;
};

/// The angle of a receptor from the wanted direction.
struct Toward {
  template <class Arrow>
  HWY_INLINE Floats degrees(std::size_t /*index*/, const Arrow& receptor, const Arrow& direction) const {
    return degrees_from_cosine(receptor.dot(direction));
  }
  HWY_INLINE Floats weighted(Floats score, std::size_t /*receptor*/) const { return score; }
};

/// The same, where the wanted direction is the sensor's own forward.
struct Ahead : Toward {
  const float* known;

  template <class Arrow>
  HWY_INLINE Floats degrees(std::size_t index, const Arrow& /*receptor*/, const Arrow& /*direction*/) const {
    return all(known[index]);
  }
};

/// Its angle from Avoid's bent plane.
struct AlongPlane {
  Floats best_angle;
  const float* weights;  ///< A row, or null.

  template <class Arrow>
  HWY_INLINE Floats degrees(std::size_t /*index*/, const Arrow& receptor, const Arrow& normal) const {
    return hn::Abs(degrees_from_cosine(receptor.dot(normal)) - best_angle);
  }
  HWY_INLINE Floats weighted(Floats score, std::size_t receptor) const {
    return weights != nullptr ? score * load(weights + receptor * lanes) : score;
  }
};

/// Its angle from the nearer of two directions, turned to either side of a level one.
struct EitherSide : Toward {
  Floats cosine;
  Floats sine;

  template <class Arrow>
  HWY_INLINE Floats degrees(std::size_t /*index*/, const Arrow& receptor, const Arrow& direction) const {
    return degrees_from_cosine(receptor.dot(direction) * cosine +
                               hn::Abs(receptor.dot(direction.turned_left())) * sine);
  }
};

/// The sensitivity mapping, where nearly all of a behaviour's time goes.
template <bool Flight, class Angle>
HWY_NOINLINE void write_scores(const ContextMap& map, const SensorLayout& sensor, const SensorLayout::Eye& eye,
                               const Rule& rule, const Aim<Flight>& given, const Angle& given_angle) {
  if (none(given.valid)) return;
  // Copies, which the compiler can keep in registers across the stores.
  const Aim<Flight> aim = given;
  const Angle angle = given_angle;
  const Mapping mapping = rule.scoring.mapping;
  const Combine combine = rule.scoring.combine;
  const Float3* const directions = sensor.directions.data();
  const Rule::Response* const responses = rule.responses.data();
  float* const row = map.row(rule.scoring.objective);
  for (const std::uint32_t receptor : eye.receptors) {
    const Floats degrees = angle.degrees(receptor, Arrows<Flight>::of(directions[receptor]), aim.direction);
    const Floats t = degrees * all(responses[receptor].per_degree);
    const Floats value = only(t <= all(1.00001F), mapped(mapping, hn::Min(t, all(1.0F))));
    const Floats score = angle.weighted(value * (aim.strength * all(responses[receptor].gain)), receptor);
    const Floats so_far = load(row + receptor * lanes);
    store(pick(aim.valid, combined(combine, so_far, score), so_far), row + receptor * lanes);
  }
}

/// Fills a row with 1 - strength * angle(receptor, heading) / 180.
template <bool Flight>
void weigh_by_heading(const SensorLayout& sensor, const Arrows<Flight>& heading, double strength, float* row) {
  for (const Float3& direction : sensor.directions) {
    const Floats degrees = degrees_from_cosine(Arrows<Flight>::of(direction).dot(heading));
    store(all(1.0F) - degrees * all(strength / 180), row);
    row += lanes;
  }
}

}  // namespace wend::steering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
