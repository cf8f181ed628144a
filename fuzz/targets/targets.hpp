#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

// Each target takes any bytes. It throws, or a sanitizer stops it, only where Wend is at fault.
namespace wend::fuzz {

using Bytes = std::span<const std::byte>;

// Each returns whether Wend accepted the input.
bool fuzz_wend(Bytes input);
bool fuzz_console(Bytes input);
bool fuzz_nav_block(Bytes input);
bool fuzz_splashpack(Bytes input);
bool fuzz_tiled(Bytes input);
bool fuzz_ldtk(Bytes input);
bool fuzz_scene(Bytes input);
bool fuzz_settings(Bytes input);
bool fuzz_mesh(Bytes input);
bool fuzz_triangles(Bytes input);
bool fuzz_colliders(Bytes input);

struct Target {
  std::string_view name;  ///< Also that of its folder in corpus/, and of its dictionary.
  bool (*run)(Bytes input);
  bool is_text = false;
};

inline constexpr std::array<Target, 11> targets{{{"wend", fuzz_wend},
                                                 {"console", fuzz_console},
                                                 {"nav_block", fuzz_nav_block},
                                                 {"splashpack", fuzz_splashpack},
                                                 {"tiled", fuzz_tiled, true},
                                                 {"ldtk", fuzz_ldtk, true},
                                                 {"scene", fuzz_scene, true},
                                                 {"settings", fuzz_settings, true},
                                                 {"mesh", fuzz_mesh, true},
                                                 {"triangles", fuzz_triangles},
                                                 {"colliders", fuzz_colliders}}};

}  // namespace wend::fuzz
