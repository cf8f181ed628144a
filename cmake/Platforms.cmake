# What a platform needs of all the code in this build, libraries built from source included.
if(EMSCRIPTEN)
  # Without -fexceptions nothing can be caught, and a parser's complaint about a bad file would abort the program.
  add_compile_options(-msimd128 -fexceptions)
elseif(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  # GCC spills AVX registers with aligned moves, but cannot align the stack for them on Windows (GCC bug 54412).
  add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()
