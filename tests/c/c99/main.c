#include <stdio.h>
#include <stdlib.h>

#include "support.h"

void check_true(int claim, const char* code, const char* file, int line) {
  if (claim) return;
  printf("%s:%d: not so: %s\n", file, line, code);
  exit(1);
}

void check_near(double value, double wanted, double within, const char* code, const char* file, int line) {
  if (fabs(value - wanted) <= within) return;
  printf("%s:%d: %s is %.12g, not %.12g\n", file, line, code, value, wanted);
  exit(1);
}

void check_status(wend_status status, wend_status wanted, const char* words, const char* code, const char* file,
                  int line) {
  if (status == wanted && strstr(wend_last_error(), words)) return;
  printf("%s:%d: %s gave %u, not %u \"%s\"; last error: %s\n", file, line, code, status, wanted, words,
         wend_last_error());
  exit(1);
}

int main(int argc, char** argv) {
  void (*const tests[])(void) = {test_library, test_baking, test_paths, test_agents, test_platformer, test_steering};
  heap.in_use = argc > 1 && strcmp(argv[1], "--allocator") == 0;
  if (heap.in_use) OK(wend_set_allocator(heap_allocate, heap_release, &heap));
  for (size_t i = 0; i < sizeof tests / sizeof *tests; ++i) {
    tests[i]();
    CHECK(heap.held == 0);
  }
  if (heap.in_use) test_memory();
  puts("passed");
  return 0;
}
