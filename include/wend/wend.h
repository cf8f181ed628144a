/* Wend's C API. */
#ifndef WEND_WEND_H
#define WEND_WEND_H

#include <stdint.h>

#if defined(WEND_BUILDING_C_API) && defined(_WIN32)
#define WEND_API __declspec(dllexport)
#elif defined(WEND_BUILDING_C_API)
#define WEND_API __attribute__((visibility("default")))
#else
#define WEND_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The library's release, as major * 1,000,000 + minor * 1,000 + patch. */
WEND_API uint32_t wend_version(void);

#ifdef __cplusplus
}
#endif

#endif
