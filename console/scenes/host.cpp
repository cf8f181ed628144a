// Runs the scenes on the machine that builds them.

#include <cstdio>

#include "scenes.hpp"

void wend_write(const char* text, uint32_t length) { std::fwrite(text, 1, length, stdout); }

int main() { return wend_run_scenes(); }
