#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "world/crowd/neighbours.hpp"
#include "world/mirrors.hpp"
#include "world/state.hpp"

// A crowd's step has two parts. `advance` is what every member needs: it takes the steering's move on to the floor and
// aims anew. It touches only that member, so it runs on many threads. `attend` is for whatever concerns others, such as
// events, links and boxes. It runs on one thread, for the few members that are not calm.
namespace wend::running {

inline constexpr std::uint32_t batch_size = 256;  // Slots that one task takes.
inline constexpr double longest_substep = 0.05;   // Seconds.
/// The share of its speed, made good toward its aim, under which a member counts as held up.
inline constexpr double slow_pace = 0.3;

/// The next waypoint, in the world, seen from above.
struct Course {
  DVec2 point{};
  DVec2 after{};     ///< The waypoint that follows, unless this is a stop.
  DVec2 out{};       ///< The direction from the one to the other.
  DVec2 through{};   ///< The sum of the directions in and out.
  double wide = 0;   ///< Metres by which it passes the corner: above 0 where `cross(in, out)` is.
  double reach = 0;  ///< Metres from a stop within which it is attended to.
  bool stop = true;  ///< The route's end, a link's start or the home of a member at rest.
};

/// The crowd's view of an agent. One that is not of the crowd has only a percept and a body.
struct Member {
  enum class Mode : std::uint8_t {
    away,     ///< On a link or in the air, or not yet attended to.
    resting,  ///< It keeps to its home.
    driven,   ///< By its input.
    walking,  ///< Along its route.
  };

  PerceptId percept;
  DVec3 position{};  ///< Of its percept: on a link, where it will land.
  Course course;
  std::optional<DVec2> detour;  ///< What it makes for instead, until it looks again.
  DVec2 way{0};                 ///< The direction that it aims in.
  double speed = 0;
  double pace = 1;       ///< As `slow_pace`, over the last moments.
  double headway = 0;    ///< Metres since it last counted as making progress.
  double stalled = 0;    ///< Seconds since then.
  double next_look = 0;  ///< Seconds.
  Mode mode = Mode::away;
  bool hesitant = false;  ///< The waypoint after the next was hidden when it last looked.
  bool near_box = false;
  bool changed = true;  ///< Its route, settings or surroundings, since it was last attended to.
  std::uint32_t slot = 0;
  MeshId mesh;
  BodyId body;
  double radius = 0;
  double height = 0;
  LayerMask mask = all_layers;

  DVec2 steered{0};  ///< Near a box: the move that `advance` has left to its walker.
  Place home;
  std::optional<Place> settled_at;  ///< The end of the route that it rests near.
  LinkId queue;                     ///< The link that it waits for.
  double queued = 0;                ///< Seconds for which it has stood at a link's start.
  PerceptId mover;                  ///< Its body on a link.

  /// Whether it overlaps an upright cylinder that stands at `feet`.
  [[nodiscard]] bool overlaps(DVec3 feet, double other_radius, double other_height) const {
    const DVec2 offset = ground(position - feet);
    const double apart = radius + other_radius;
    return glm::dot(offset, offset) < apart * apart && position.y < feet.y + other_height &&
           feet.y < position.y + height;
  }
};

/// A profile as it is given, or a copy of it that sees only some layers' boxes and one size's walls.
struct ProfileEntry {
  ProfileId given;
  LayerMask mask = all_layers;
  SizeId size{};
  ProfileId id;
  SteeringProfile profile;
};

struct MeshWalls {
  MeshId mesh;
  std::uint32_t edition = 0;
  Placement placement;
  WallMirror walls;
};

/// The walls that agents of one size meet.
struct SizeWalls {
  SizeId size{};
  std::string group = "walls";
  std::vector<MeshWalls> meshes;  ///< By the navmeshes' slots.
};

struct Crowd {
  Steering steering;
  std::vector<Member> members;                    ///< By the agents' slots.
  std::vector<ProfileEntry> profiles;             ///< The first is the world's own.
  std::vector<BoxMirror> box_mirrors;             ///< One for each mask in use.
  std::vector<SizeWalls> size_walls;              ///< One for each size in use.
  bool among_boxes = false;                       ///< Some object collides.
  Neighbours neighbours;                          ///< Filled when a round of `attend` first asks for it.
  std::vector<std::uint32_t> crossing;            ///< The slots of the members on links.
  std::vector<std::uint32_t> boarding;            ///< The slots of those that are ready to take one.
  std::vector<LinkId> held_links;                 ///< On which nobody more may set out in this round.
  std::vector<std::vector<ColliderId>> overlaps;  ///< Scratch for each batch.
};

/// scenery.cpp: brings the walls and boxes up to date, and stirs the members whose navmeshes have moved.
void mirror_scenery(WorldState& world, double seconds);

/// course.cpp: works out a walking member's course from its route, skips what it can, and checks that it is in sight.
void chart(const WorldState& world, Agent& agent, Member& member);
/// course.cpp: notes a move, and gives the steering a new target. False if the member must be attended to.
[[nodiscard]] bool guide(const WorldState& world, Agent& agent, Member& member, DVec2 moved, double seconds);
/// course.cpp: whether a straight line over the floor reaches the point.
[[nodiscard]] bool in_sight(const NavMap& map, const Agent& agent, DVec3 point);

/// errands.cpp: a round of the members that are not calm, after the steering has moved them for `seconds`.
void attend(WorldState& world, double seconds);
/// errands.cpp: fills `Crowd::neighbours` if need be.
[[nodiscard]] const Neighbours& neighbours_of(Crowd& crowd);

/// queues.cpp: lets those of `Crowd::boarding` set out that have the way clear, the longest waiting first.
void board_links(WorldState& world);

}  // namespace wend::running
