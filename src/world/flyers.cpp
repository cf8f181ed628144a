#include "wend/world/flyers.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <utility>

#include "world/airspace.hpp"
#include "world/things.hpp"

namespace wend {

/// A name may outlast its flyer, which can be removed through the `Steering`.
struct Flyers::Names {
  std::map<std::string, PerceptId, std::less<>> ids;
  std::map<PerceptId, std::string> of;

  template <class Thing>
  Result<PerceptId> add(Steering& steering, std::string_view given, const Thing& thing) {
    const std::string name(given);
    if (const auto holder = ids.find(name); holder != ids.end()) {
      if (steering.state(holder->second)) return running::refuse("flyer", name, running::name_taken());
      forget(holder->second);
    }
    Result<PerceptId> id = steering.add(thing);
    if (!id) return running::refuse("flyer", name, std::move(id.error()));
    if (!name.empty()) {
      ids.emplace(name, *id);
      of.emplace(*id, name);
    }
    return id;
  }

  void forget(PerceptId id) {
    if (const auto entry = of.extract(id)) ids.erase(entry.mapped());
  }
};

Flyers::Flyers(Steering steering) : steering_(std::move(steering)), names_(std::make_unique<Names>()) {}
Flyers::~Flyers() = default;

Result<PerceptId> Flyers::add(std::string_view name, const SteeringAgent& agent) {
  return names_->add(steering_, name, agent);
}

Result<PerceptId> Flyers::add(std::string_view name, const Percept& percept) {
  return names_->add(steering_, name, percept);
}

Result<void> Flyers::remove(PerceptId id) {
  names_->forget(id);
  return steering_.remove(id);
}

PerceptId Flyers::find(std::string_view name) const {
  const auto entry = names_->ids.find(name);
  return entry != names_->ids.end() && steering_.state(entry->second) ? entry->second : PerceptId{};
}

std::string_view Flyers::name(PerceptId id) const {
  const auto entry = names_->of.find(id);
  return entry != names_->of.end() && steering_.state(id) ? entry->second : std::string_view();
}

namespace running {

Result<PerceptId> Airspace::percept_of(AgentId agent, const Ball& ball) {
  const auto known = std::ranges::find(characters, agent, &Character::agent);
  if (known != characters.end()) {
    if (flyers.steering().state(known->percept)) return known->percept;
    characters.erase(known);  // Its ball was removed through the `Steering`.
  }
  Result<PerceptId> id = flyers.steering().add(
      Percept{.group = "characters", .position = ball.centre, .radius = ball.radius, .velocity = ball.velocity});
  if (id) characters.push_back({agent, *id});
  return id;
}

void Airspace::draw(DebugShapes& shapes) const {
  flyers.steering().draw(shapes);
  for (const auto& [id, name] : flyers.names_->of) {
    if (const auto state = flyers.steering().state(id)) {
      shapes.labels.push_back({state->position + DVec3{0, 1.6 * state->radius, 0}, name, {255, 255, 255}});
    }
  }
}

}  // namespace running
}  // namespace wend
