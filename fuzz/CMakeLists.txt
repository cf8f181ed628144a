# The targets are plain functions, so that the tests can replay the corpus with any compiler.
file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
add_library(wend_fuzz_targets STATIC ${sources} ../tests/bake/oracle.cpp)
target_include_directories(wend_fuzz_targets PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(wend_fuzz_targets PUBLIC wend::formats PRIVATE wend::console fmt::fmt)
wend_set_strict_options(wend_fuzz_targets)
wend_join_folders(wend_fuzz_targets)
if(NOT MSVC)
  target_compile_options(wend_fuzz_targets PRIVATE $<$<CONFIG:Release>:-O0>) # Their time is spent in the library.
endif()

if(WEND_BUILD_FUZZER)
  add_executable(wend-fuzz main.cpp mutations.cpp)
  target_link_libraries(wend-fuzz PRIVATE wend_fuzz_targets)
  target_link_options(wend-fuzz PRIVATE -fsanitize=fuzzer)
  wend_set_strict_options(wend-fuzz)
  target_compile_options(wend-fuzz PRIVATE -fno-sanitize=fuzzer-no-link) # Its own branches are no coverage.
  # Instrumented, these kernels take Clang longer than all the rest. They read no file, and `./dev sanitize` has them.
  set_source_files_properties(${PROJECT_SOURCE_DIR}/src/steering/batch/batch.cpp TARGET_DIRECTORY wend_steering
    PROPERTIES COMPILE_OPTIONS "-DHWY_COMPILE_ONLY_STATIC;-fno-sanitize=all;-O0;-g0")
endif()
