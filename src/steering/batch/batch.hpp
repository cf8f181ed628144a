#pragma once

#include <span>

#include "steering/state.hpp"

namespace wend::steering {

/// Agents of one profile, to be run a vector at a time. An agent's result does not depend on who shares its vector.
struct Work {
  State& state;
  const Plan& plan;
  Scratch& scratch;
  std::span<const Seat> seats;
  double seconds = 0;
  bool decide = true;
  /// Set for one seat: it is filled in, and the agent stays as it is.
  Insight* insight = nullptr;
};

/// Reads the snapshot, and writes to these agents alone.
void run_batches(const Work& work);

}  // namespace wend::steering
