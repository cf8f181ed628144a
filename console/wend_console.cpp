// The whole runtime: add this one file to a project. In one unit the compiler knows which registers each function
// spares, which makes the code smaller and faster.

// On the console it is built for size, whatever the project's own level. The other options keep GCC from holding
// constants in registers that must be saved, and let it fill the slot after each load.
#if defined(__mips__) && defined(__OPTIMIZE__) && defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("Os", "schedule-insns", "sched-pressure", "no-move-loop-invariants", "no-shrink-wrap", \
                         "no-tree-sink", "no-tree-fre", "no-tree-loop-im", "no-caller-saves")
#endif

// NOLINTBEGIN(bugprone-suspicious-include)
#include "runtime/boxes.cpp"
#include "runtime/floor.cpp"
#include "runtime/follower.cpp"
#include "runtime/level.cpp"
#include "runtime/math.cpp"
#include "runtime/path.cpp"
#include "runtime/walker.cpp"
// NOLINTEND(bugprone-suspicious-include)
