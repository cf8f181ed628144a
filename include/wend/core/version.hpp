#pragma once

// The release that these headers belong to. docs/architecture.md says what a later one keeps.
#define WEND_VERSION_MAJOR 0
#define WEND_VERSION_MINOR 1
#define WEND_VERSION_PATCH 0
