#pragma once

/// Writes to the debugging terminal, which an emulator shows on its standard output. It is in start.S.
extern "C" int bios_printf(const char* format, ...);
