#pragma once

#include <optional>
#include <vector>

#include "wend/world/event.hpp"
#include "wend/world/flyers.hpp"

namespace wend::running {

/// A world's side of its flyers.
struct Airspace {
  /// How a flyer sees a character.
  struct Ball {
    DVec3 centre{};
    DVec3 velocity{};
    double radius = 0;
  };
  struct Character {
    AgentId agent;
    PerceptId percept;
  };

  Airspace(Space space, TaskRunner* tasks) : flyers(*Steering::create({.space = space, .tasks = tasks})) {}

  Result<PerceptId> percept_of(AgentId agent, const Ball& ball);

  /// `ball_of(agent)` gives nothing for one that is gone.
  template <class BallOf>
  void step(double seconds, const BallOf& ball_of) {
    Steering& steering = flyers.steering();
    std::erase_if(characters, [&](const Character& character) {
      const std::optional<Ball> ball = ball_of(character.agent);
      (void)(ball ? steering.move(character.percept, ball->centre, ball->velocity)
                  : steering.remove(character.percept));
      return !ball;
    });
    (void)steering.step(seconds);
  }

  void draw(DebugShapes& shapes) const;

  Flyers flyers;
  std::vector<Character> characters;
};

}  // namespace wend::running
