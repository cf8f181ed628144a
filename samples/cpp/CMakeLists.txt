# The guides' programs. Each runs in the repository's root, and must print what `output` matches.
function(wend_add_sample name layer output)
  add_executable(${name}_sample ${name}.cpp)
  target_link_libraries(${name}_sample PRIVATE wend::${layer})
  set_target_properties(${name}_sample PROPERTIES OUTPUT_NAME ${name}
                                                  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  wend_set_strict_options(${name}_sample)
  add_test(NAME samples.${name} COMMAND ${name}_sample WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(samples.${name} PROPERTIES PASS_REGULAR_EXPRESSION "^${output}\n$")
endfunction()

wend_add_sample(guard formats "guard: failed\nhero: trigger_enter\nhero: arrived\nguard: arrived")
wend_add_sample(chaser formats "the enemy is at (286|302),64 after [1-9][0-9]? jumps")
wend_add_sample(flock steering "50 birds are past, and none hit")
