#include <algorithm>
#include <cmath>

#include "steering/batch/batch.hpp"
#include "wend/core/internal/run_tasks.hpp"

namespace wend {
namespace steering {
namespace {

constexpr std::uint32_t job_size = 64;
constexpr std::size_t most_tasks = 64;
constexpr double inspected_seconds = 1.0 / 60;

void track_velocities(State& state, double seconds) {
  for (Group& group : state.groups) {
    if (!group.moved.exchange(false)) continue;
    group.changed = true;
    for (const std::uint32_t slot : group.members) {
      Body& body = state.bodies[slot];
      if (!body.tracked) continue;
      DVec3& from = state.entries.at(slot)->tracked_from;
      if (body.position != from) set_flag(group.moved);
      const DVec3 velocity = state.axes.level(body.position - from) / seconds;
      body.velocity.set_xyz(glm::clamp(velocity, -max_steering_extent, max_steering_extent));
      from = body.position;
    }
  }
}

/// Lines the agents up in their grids' order, so that a batch's agents are near one another.
void queue_agents(State& state) {
  for (std::vector<Seat>& queue : state.queues) queue.clear();
  for (const Group& group : state.groups) {
    if (group.agents == 0) continue;
    std::uint32_t place = 0;
    for (const std::uint32_t member : group.grid.order()) {
      if (const std::uint16_t queue = group.queues[member]; queue != no_profile) {
        state.queues[queue].push_back({group.members[member], place});
      }
      ++place;
    }
  }
  state.jobs.clear();
  state.jobs.reserve(state.bodies.size() / job_size + state.queues.size());
  for (std::uint32_t queue = 0; queue < state.queues.size(); ++queue) {
    const auto count = static_cast<std::uint32_t>(state.queues[queue].size());
    for (std::uint32_t begin = 0; begin < count; begin += job_size) {
      state.jobs.push_back({queue, begin, std::min(count, begin + job_size)});
    }
    // An agent may be in either of its profile's queues at the next step.
    if (queue % 2 == 1 && count > 0) {
      const std::size_t both = count + state.queues[queue - 1].size();
      state.queues[queue - 1].reserve(both);
      state.queues[queue].reserve(both);
    }
  }
}

void substep(State& state, double seconds) {
  update_targets(state);
  take_snapshot(state, seconds);
  queue_agents(state);
  const std::size_t tasks = state.settings.tasks != nullptr ? std::min(state.jobs.size(), most_tasks) : 1;
  if (state.scratch.size() < tasks) state.scratch.resize(tasks);
  internal::run_tasks(state.settings.tasks, tasks, [&](std::size_t task) {
    for (std::size_t i = task * state.jobs.size() / tasks; i < (task + 1) * state.jobs.size() / tasks; ++i) {
      const State::Job& job = state.jobs[i];
      const auto seats = std::span(state.queues[job.queue]).subspan(job.begin, job.end - job.begin);
      run_batches({state, state.plans[job.queue / 2], state.scratch[task], seats, seconds, job.queue % 2 == 0});
    }
  });
  state.time += seconds;
}

}  // namespace
}  // namespace steering

Result<void> Steering::step(double seconds) {
  steering::Checks checks;
  checks.range("seconds", seconds, 0, 60);
  if (!checks.passed()) return checks.fault();
  if (seconds < 1e-9) return {};
  steering::track_velocities(*state_, seconds);
  const int parts = std::max(1, static_cast<int>(std::ceil(seconds / state_->settings.max_substep - 1e-6)));
  for (int part = 0; part < parts; ++part) steering::substep(*state_, seconds / parts);
  return {};
}

Result<Insight> Steering::inspect(PerceptId agent) {
  steering::State& state = *state_;
  const Result<steering::Body*> body = state.agent(agent);
  if (!body) return fail(body.error());
  steering::take_snapshot(state, 0);
  const steering::Group& group = state.groups[(*body)->group];
  const auto order = group.grid.order();
  const auto place = std::ranges::find(order, state.entries.find(agent)->member) - order.begin();
  const steering::Seat seat{agent.index, static_cast<std::uint32_t>(place)};
  steering::Scratch scratch;
  Insight insight;
  steering::run_batches(
      {state, state.plans[(*body)->profile], scratch, {&seat, 1}, steering::inspected_seconds, true, &insight});
  return insight;
}

}  // namespace wend
