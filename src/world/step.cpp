#include <algorithm>
#include <utility>

#include "world/checks.hpp"
#include "world/state.hpp"

namespace wend {
namespace running {
namespace {

Surroundings surroundings(const Turn& turn) {
  const WorldState& world = turn.world;
  return {world.collision.size() > 0 ? &world.collision : nullptr, turn.agent.given.mask, world.level.get(),
          &turn.agent.given.costs};
}

/// Turns the walker's notes into events, and takes its body the same way past the triggers.
void read_notes(const Turn& turn) {
  CollisionScene& collision = turn.world.collision;
  for (const WalkNote& note : turn.world.notes) {
    const std::size_t first_event = turn.world.events.size();
    if (note.kind == WalkNote::Kind::fell_out) {
      (void)collision.teleport_body(turn.agent.body, note.position);
      turn.emit(EventKind::fell_out);
    } else {
      (void)collision.move_body(turn.agent.body, note.position);
    }
    if (note.kind == WalkNote::Kind::jumped) turn.emit(EventKind::jumped);
    if (note.kind == WalkNote::Kind::landed) turn.emit(EventKind::landed).speed = note.speed;
    if (note.kind == WalkNote::Kind::touched) turn.touch(note.collider);
    if (turn.world.events.size() > first_event) turn.world.events.back().position = note.position;
  }
  turn.world.notes.clear();
}

/// Calls `visit(turn)` for each agent but the calm ones of the crowd.
template <class Visit>
void take_turns(WorldState& world, const Visit& visit) {
  for (std::uint32_t slot = 0; slot < world.care.size(); ++slot) {
    if (world.care[slot] == Care::vacant || world.care[slot] == Care::calm) continue;
    if (Agent* agent = world.agents.pool.at(slot)) visit(Turn{world, world.agents.pool.id_at(slot), *agent});
  }
}

void move_agent(const Turn& turn, double seconds) {
  Agent& agent = turn.agent;
  const bool free = !agent.journey.goal && !agent.journey.crossing;
  const double left = travel(turn, seconds);
  if (free || left > 0) {
    turn.walk({.wish = agent.input.wish, .sprint = agent.input.sprint, .jump = free && agent.input.jump}, left);
  }
  agent.input.jump = false;
  (void)turn.world.collision.move_body(agent.body, agent.position());
  update_contacts(turn);
}

void report_triggers(WorldState& world) {
  for (const TriggerEvent& crossed : world.collision.take_events()) {
    Event& event = world.events.emplace_back();
    event.kind = crossed.kind == TriggerEvent::Kind::enter ? EventKind::trigger_enter : EventKind::trigger_exit;
    event.agent = from_user<AgentId>(crossed.body_user);
    event.agent_name = world.agents.name_of(event.agent);
    event.trigger = from_user<TriggerId>(crossed.trigger_user);
    event.name = world.triggers.name_of(event.trigger);
    if (const Agent* agent = world.agents.pool.find(event.agent)) event.position = agent->position();
  }
}

}  // namespace

Event& Turn::emit(EventKind kind) const {
  return world.events.emplace_back(
      Event{.kind = kind, .agent = id, .agent_name = agent.name, .position = agent.position()});
}

void Turn::walk(const WalkInput& input, double seconds) const {
  (void)agent.walker.step(world.map, input, seconds, surroundings(*this), &world.notes);
  read_notes(*this);
}

void Turn::push(DVec2 offset) const {
  (void)agent.walker.push(world.map, offset, surroundings(*this), &world.notes);
  read_notes(*this);
}

void Turn::touch(ColliderId collider) const {
  const auto object = from_user<ObjectId>(world.collision.find(collider)->user);
  if (std::find(agent.touching.begin(), agent.touching.end(), object) != agent.touching.end()) return;
  agent.touching.push_back(object);
  Event& event = emit(EventKind::collide);
  event.object = object;
  event.name = world.objects.name_of(object);
}

}  // namespace running

Result<void> World::step(double seconds) {
  using running::Turn;
  if (auto valid = running::check_ranges({{"seconds", seconds, 0, max_step_seconds}}); !valid) {
    return fail(std::move(valid.error()));
  }
  running::WorldState& world = *state_;
  world.events.clear();
  world.events.reserve(2 * world.care.capacity());  // A crowd's events come in bursts.
  world.objects.names.begin_step();
  world.triggers.names.begin_step();
  world.agents.names.begin_step();
  world.time += seconds;

  // What the game has moved since the last step acts first, so that searches start from where the agents are.
  running::follow_swaps(world);
  if (world.crowd) running::prepare_crowd(world, seconds);
  if (world.airspace) world.flyers_boxes.update(world, world.airspace->flyers.steering(), seconds);
  running::take_turns(world, [](const Turn& turn) {
    if (turn.agent.journey.crossing) return;
    const Box before = turn.agent.walker.bounds();
    turn.push(DVec2{0});
    running::yield_to_boxes(turn, before);
  });
  for (const ObjectId id : world.moved_objects) {
    if (running::ObjectEntry* object = world.objects.pool.find(id)) object->moved_from.reset();
  }
  world.moved_objects.clear();

  running::plan(world);
  running::take_turns(world, [&](const Turn& turn) {
    if (world.care[turn.id.index] == running::Care::alone) running::move_agent(turn, seconds);
  });
  if (world.crowd) running::move_crowd(world, seconds);
  if (world.airspace) world.airspace->step(seconds, [&](AgentId id) { return running::ball_of(world, id); });
  running::report_triggers(world);
  running::take_turns(world, [](const Turn& turn) {
    if (std::exchange(turn.agent.input.interact, false)) running::interact(turn);
  });
  return {};
}

std::span<const Event> World::events() const { return state_->events; }

}  // namespace wend
