// Runs the scripted scenes as a PS-X EXE.

#include "bios.hpp"
#include "scenes.hpp"

namespace {

char line[256];
uint32_t filled;

}  // namespace

/// An emulator puts its own mark before all that one call prints, so each call prints a whole line.
void wend_write(const char* text, uint32_t length) {
  for (uint32_t i = 0; i < length; ++i) {
    if (text[i] != '\n' && filled + 1 < sizeof line) line[filled++] = text[i];
    if (text[i] != '\n') continue;
    line[filled] = 0;
    filled = 0;
    bios_printf("scenes: %s\n", line);
  }
}

int main() { return bios_printf("status: %d\n", wend_run_scenes()); }
