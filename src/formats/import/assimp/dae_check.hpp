#pragma once

#include <string_view>

namespace wend::importing {

/// Rejects the damage that Assimp does not notice in a DAE file. It reads past the end of an array, recurses for ever
/// on a node that holds itself, fills the memory at an index that is not a number, and drops a mesh that it cannot
/// find.
void check_dae(std::string_view document);

}  // namespace wend::importing
