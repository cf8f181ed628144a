#include "wend/wend.h"

uint32_t wend_version() { return WEND_PROJECT_VERSION; }
