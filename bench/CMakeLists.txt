find_path(WEND_RECAST_INCLUDE_DIR recastnavigation/Recast.h)
find_library(WEND_RECAST_LIBRARY Recast)
find_library(WEND_DETOUR_LIBRARY Detour)
find_library(WEND_DETOUR_CROWD_LIBRARY DetourCrowd)
if(NOT WEND_RECAST_INCLUDE_DIR OR NOT WEND_RECAST_LIBRARY OR NOT WEND_DETOUR_LIBRARY OR NOT WEND_DETOUR_CROWD_LIBRARY)
  message(NOTICE "wend-bench is skipped: it needs Recast (librecast-dev on Debian and Ubuntu)")
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS *.cpp)
list(FILTER suites EXCLUDE REGEX "/main\\.cpp$")
add_library(wend_bench_suites STATIC ${suites})
target_include_directories(wend_bench_suites PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(wend_bench_suites SYSTEM PRIVATE ${WEND_RECAST_INCLUDE_DIR}
                                                            ${WEND_RECAST_INCLUDE_DIR}/recastnavigation)
target_link_libraries(wend_bench_suites PUBLIC wend::formats wend::platformer wend::steering
                                        PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${WEND_RECAST_LIBRARY}
                                                ${WEND_DETOUR_CROWD_LIBRARY} ${WEND_DETOUR_LIBRARY})
wend_set_strict_options(wend_bench_suites)
wend_join_folders(wend_bench_suites ALONE heap_meter.cpp)

add_executable(wend-bench main.cpp)
target_compile_definitions(wend-bench PRIVATE WEND_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(wend-bench PRIVATE wend_bench_suites CLI11::CLI11)
wend_set_strict_options(wend-bench)
