# What a platform needs of all the code in this build, libraries built from source included.
if(EMSCRIPTEN)
  # Without -fexceptions nothing can be caught, and a parser's complaint about a bad file would abort the program.
  add_compile_options(-msimd128 -fexceptions)
elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  # GCC spills AVX registers with aligned moves, but cannot align the stack for them on Windows (GCC bug 54412).
  add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()

# A game's own flags reach this folder too. Wend needs infinities, exact rounding and, inside itself, exceptions.
if(NOT PROJECT_IS_TOP_LEVEL)
  if(MSVC)
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:/EHsc> /WX-)
  else()
    add_compile_options(-fno-fast-math -fexceptions -Wno-error)
  endif()
endif()

# Lets a static library go into a shared one. Hidden symbols cannot be interposed, so calls stay direct and may be
# inlined, as in a program.
function(wend_fit_for_shared_library target)
  if(NOT EMSCRIPTEN AND NOT WIN32)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  endif()
endfunction()
