// A Windows program that has wend.dll bake one file into another, whatever the letters in their names.
#include <stdio.h>
#include <windows.h>
// After windows.h, whose macros it must survive.
#include <wend/wend.h>

int wmain(int argc, wchar_t** argv) {
  char paths[2][4 * MAX_PATH];
  for (int i = 0; i < 2; ++i) {
    if (argc != 3 || !WideCharToMultiByte(CP_UTF8, 0, argv[i + 1], -1, paths[i], sizeof paths[i], NULL, NULL)) return 2;
  }
  wend_level* level = NULL;
  wend_navmesh* navmesh = NULL;
  const int failed = wend_level_create(&level) || wend_level_add_file(level, paths[0], NULL) ||
                     wend_navmesh_bake(level, NULL, NULL, &navmesh) || wend_navmesh_save_file(navmesh, paths[1]);
  if (failed) fprintf(stderr, "%s\n", wend_last_error());
  wend_navmesh_destroy(navmesh);
  wend_level_destroy(level);
  return failed;
}
