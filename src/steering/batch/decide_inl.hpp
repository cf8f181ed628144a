// Part of batch.cpp, which compiles it once for each instruction set.
#if defined(WEND_DECIDE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEND_DECIDE_INL
#undef WEND_DECIDE_INL
#else
#define WEND_DECIDE_INL
#endif

#include "steering/batch/agents_inl.hpp"
#include "steering/batch/scoring_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wend::steering::HWY_NAMESPACE {

template <bool Flight>
void retain(const Work& work, const Agents<Flight>& agents, const Retention& retention, std::size_t first, float* row) {
  const std::size_t receptors = work.plan.receptor_count();
  for (std::size_t lane = 0; lane < agents.count; ++lane) {
    const double elapsed = std::max<double>(work.seconds, agents.intervals[lane]);
    const auto fade = static_cast<float>(1 / (1 + elapsed / retention.memory));
    float* const memory = work.state.entries.at(agents.slots[lane])->memory.data() + first;
    for (std::size_t i = 0; i < receptors; ++i) {
      float& value = row[i * lanes + lane];
      // A memory that has all but faded goes, or the agent would never come to rest.
      if (memory[i] * fade > std::max(value, 1e-4F)) value = memory[i] * fade;
      if (work.insight == nullptr) memory[i] = value;
    }
  }
}

HWY_INLINE void smooth(const SensorLayout& sensor, const Smoothing& smoothing, float* row, float* before) {
  std::copy_n(row, sensor.receptors.size() * lanes, before);
  for (std::size_t i = 0; i < sensor.receptors.size(); ++i) {
    if (sensor.neighbours[i].empty()) continue;
    Floats sum = zero();
    for (const SensorLayout::Neighbour& neighbour : sensor.neighbours[i])
      sum += load(before + neighbour.receptor * lanes);
    const double each = smoothing.amount / static_cast<double>(sensor.neighbours[i].size());
    store(load(before + i * lanes) * all(1 - smoothing.amount) + sum * all(each), row + i * lanes);
  }
}

HWY_INLINE void normalise(float* row, std::size_t receptors) {
  Floats greatest = all(1e-20F);
  for (std::size_t i = 0; i < receptors; ++i) greatest = hn::Max(greatest, hn::Abs(load(row + i * lanes)));
  for (std::size_t i = 0; i < receptors; ++i) store(load(row + i * lanes) / greatest, row + i * lanes);
}

template <bool Flight>
void process(const Work& work, const Agents<Flight>& agents, const ContextMap& map) {
  std::size_t remembered = 0;
  for (const Processor& processor : work.plan.given.processors) {
    if (const auto* retention = std::get_if<Retention>(&processor)) {
      retain(work, agents, *retention, remembered, map.row(retention->objective));
      remembered += map.receptors;
    } else if (const auto* smoothing = std::get_if<Smoothing>(&processor)) {
      smooth(work.plan.sensor, *smoothing, map.row(smoothing->objective), map.spare(0));
    } else if (const auto* stable = std::get_if<Stabilization>(&processor)) {
      weigh_by_heading(work.plan.sensor, agents.forward, stable->strength, map.spare(0));
      float* const row = map.row(stable->objective);
      for (std::size_t i = 0; i < map.receptors * lanes; i += lanes)
        store(load(row + i) * load(map.spare(0) + i), row + i);
    }
  }
  for (std::size_t objective = 0; objective < map.objectives; ++objective) {
    if (work.plan.given.objectives[objective].normalise) normalise(map.row(objective), map.receptors);
  }
}

template <bool Flight>
struct Choice {
  Arrows<Flight> direction;  ///< In the sensor's frame, or nothing.
  Floats receptor;           ///< Or -1.
};

/// The constrained solver.
template <bool Flight>
class Solver {
 public:
  using Arrow = Arrows<Flight>;

  Solver(const Plan& plan, const ContextMap& map)
      : plan_(plan),
        map_(map),
        limited_(
            std::ranges::any_of(plan.given.objectives, [](const Objective& o) { return o.at_most || o.at_least; })),
        sums_(map.spare(0)),
        ranks_(map.spare(limited_ ? 1 : 0)) {}

  Choice<Flight> solve(const Arrow& last_direction) {
    sum_objectives();
    const Mask content = rank_receptors();
    const Floats chosen = pick(content, all(-1.0F), choose(last_direction));
    Peak peak{Arrow::nothing(), Arrow::nothing(), zero(), zero()};
    for (Distinct each(chosen); each.next();) survey(each.receptor, each.lanes_with_it, peak);
    if (!plan_.given.interpolate) return {peak.direction, chosen};

    // The tip of a cone through the receptor and its neighbours.
    Arrow turn = (peak.gradient * (all(1.0F) / hn::Max(peak.drop, all(1e-20F)))).at_most(peak.furthest);
    turn = turn * (all(1.0F) + turn.dot(turn) * all(1.0F / 3));  // From an angle to its tangent.
    for (Distinct each(chosen); limited_ && each.next();) {
      turn = pick(each.lanes_with_it, within_limits(each.receptor, turn), turn);
    }
    return {(peak.direction + turn).unit(), chosen};
  }

 private:
  /// Visits each receptor that some lane has chosen, once.
  struct Distinct {
    HWY_INLINE explicit Distinct(Floats given) : chosen(given), left(given >= zero()), values(unpack(given)) {}

    HWY_INLINE bool next() {
      if (none(left)) return false;
      const float value = values[hn::FindFirstTrue(float_tag, left)];
      receptor = static_cast<int>(value);
      lanes_with_it = chosen == all(value);
      left = hn::AndNot(lanes_with_it, left);
      return true;
    }

    Floats chosen;
    Mask left;
    Mask lanes_with_it;
    PerLane<float> values;
    int receptor = 0;
  };

  /// The map round each lane's chosen receptor.
  struct Peak {
    Arrow direction;
    Arrow gradient;
    Floats drop;      ///< To the neighbour that differs most.
    Floats furthest;  ///< Radians that the direction may be turned.
  };

  /// Leaves the weighted sums, and in the ranks how far each receptor is over the limits.
  HWY_INLINE void sum_objectives() const {
    const std::size_t size = map_.receptors * lanes;
    float* const sums = sums_;
    float* const excesses = ranks_;
    if (limited_) std::fill_n(excesses, size, 0.0F);
    for (std::size_t index = 0; index < map_.objectives; ++index) {
      const Objective& objective = plan_.given.objectives[index];
      const float* const row = map_.row(index);
      const Floats weight = all(objective.weight);
      for (std::size_t i = 0; i < size; i += lanes) {
        store((index == 0 ? zero() : load(sums + i)) + load(row + i) * weight, sums + i);
      }
      if (!objective.at_most && !objective.at_least) continue;
      const Floats high = all(objective.at_most.value_or(huge));
      const Floats low = all(objective.at_least.value_or(-huge));
      for (std::size_t i = 0; i < size; i += lanes) {
        store(load(excesses + i) + positive(hn::Max(load(row + i) - high, low - load(row + i))), excesses + i);
      }
    }
  }

  /// A receptor's rank is its sum, or lower than any sum if it is out of the running. True where nothing is wanted.
  HWY_INLINE Mask rank_receptors() {
    const std::size_t size = map_.receptors * lanes;
    const float* const sums = sums_;
    float* const ranks = ranks_;
    Floats most = zero();
    if (limited_) {
      Floats least = all(huge);
      for (std::size_t i = 0; i < size; i += lanes) {
        least = hn::Min(least, load(ranks + i));
        most = hn::Max(most, load(ranks + i));
      }
      const Floats allowed = least * all(1 + rounding);
      for (std::size_t i = 0; i < size; i += lanes) {
        store(pick(load(ranks + i) <= allowed, load(sums + i), all(-huge)), ranks + i);
      }
    }
    Floats best = all(-huge);
    for (std::size_t i = 0; i < size; i += lanes) {
      best = hn::Max(best, load(ranks + i));
      most = hn::Max(most, hn::Abs(load(sums + i)));
    }
    best_ = best;
    return most == zero();
  }

  /// Of the peaks that are good enough, the nearest to the last decision; and of equals, the first.
  Floats choose(const Arrow& last_direction) const {
    const Floats noise = hn::Abs(best_) * all(rounding) + all(1e-20F);
    const Floats loyalty = only(last_direction.dot(last_direction) > zero(), all(plan_.loyalty));
    const Floats enough = best_ - hn::Abs(best_) * loyalty - noise;
    Floats chosen = zero();
    Floats nearest = all(-2.0F);
    for (std::size_t i = 0; i < map_.receptors; ++i) {
      const Floats rank = load(ranks_ + i * lanes);
      Mask contends = rank >= enough;
      if (plan_.loyalty > 0) {
        if (none(contends)) continue;
        for (const SensorLayout::Neighbour& neighbour : plan_.sensor.neighbours[i]) {
          contends = hn::And(contends, rank + noise >= load(ranks_ + neighbour.receptor * lanes));
        }
      }
      const Floats nearness = Arrow::of(plan_.sensor.directions[i]).dot(last_direction);
      const Mask wins = hn::And(contends, nearness > nearest + all(rounding));
      chosen = pick(wins, all(static_cast<float>(i)), chosen);
      nearest = pick(wins, nearness, nearest);
    }
    return chosen;
  }

  HWY_INLINE void survey(std::size_t receptor, Mask with_it, Peak& peak) const {
    const Floats top = load(sums_ + receptor * lanes);
    Arrow gradient = Arrow::nothing();
    Floats drop = zero();
    for (const SensorLayout::Neighbour& neighbour : plan_.sensor.neighbours[receptor]) {
      const Floats rise = load(sums_ + neighbour.receptor * lanes) - top;
      gradient = gradient + Arrow::of(neighbour.pull) * rise;
      drop = hn::Max(drop, hn::Abs(rise));
    }
    peak = {pick(with_it, Arrow::of(plan_.sensor.directions[receptor]), peak.direction),
            pick(with_it, gradient, peak.gradient), pick(with_it, drop, peak.drop),
            pick(with_it, all(plan_.sensor.spacing[receptor] * (Flight ? 0.6F : 0.5F)), peak.furthest)};
  }

  Arrow within_limits(std::size_t receptor, Arrow turn) const {
    for (std::size_t index = 0; index < map_.objectives; ++index) {
      const Objective& objective = plan_.given.objectives[index];
      if (objective.at_most) turn = turn * share_within(receptor, turn, map_.row(index), *objective.at_most, 1);
      if (objective.at_least) turn = turn * share_within(receptor, turn, map_.row(index), *objective.at_least, -1);
    }
    return turn;
  }

  /// The share of a turn over which an objective, taken as linear between receptors, keeps within a limit.
  Floats share_within(std::size_t receptor, const Arrow& turn, const float* row, double limit, float sign) const {
    const Floats here = load(row + receptor * lanes);
    Floats rise = zero();
    for (const SensorLayout::Neighbour& neighbour : plan_.sensor.neighbours[receptor]) {
      const Floats worse = positive((load(row + neighbour.receptor * lanes) - here) * all(sign));
      rise += positive(turn.dot(Arrow::of(neighbour.toward))) * worse;
    }
    const Floats room = positive((all(limit) - here) * all(sign));
    return pick(rise > room, room / hn::Max(rise, all(1e-20F)), all(1.0F));
  }

  static constexpr float rounding = 2e-5F;  ///< Values that differ by less than this share are a tie.

  Floats best_;
  const Plan& plan_;
  const ContextMap& map_;
  bool limited_;
  float* sums_;
  float* ranks_;  ///< The same row as the sums, with no limits.
};

}  // namespace wend::steering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
