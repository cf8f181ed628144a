# Part of ./dev: the builds for WebAssembly and Windows.

# Debian 12's own Emscripten has no std::ranges algorithms.
emscripten_version=3.1.58

# configure_cross FOLDER TOOLCHAIN [CMAKE ARGUMENT...]
# Debian's headers serve any target, but /usr/include as a whole would shadow the target's C library, so they are linked
# into a folder of their own. Compiled libraries come from Debian's source packages. Elsewhere CMake fetches them all.
configure_cross() {
  local prefix=$root/$1/prefix entry options=()
  if have apt-get; then
    install_packages cmake ninja-build dpkg-dev "${header_packages[@]%%:*}"
    mkdir -p "$prefix/include"
    for entry in "${header_packages[@]#*:}"; do
      if [[ -e /usr/include/$entry ]]; then ln -sfn "/usr/include/$entry" "$prefix/include/$entry"; fi
    done
    for entry in highway meshoptimizer pugixml giflib; do
      fetch_source_package "$entry"
      options+=("-DFETCHCONTENT_SOURCE_DIR_${entry^^}=$cache/sources/$entry")
    done
    fetch_source_package lua5.4
    options+=("-DFETCHCONTENT_SOURCE_DIR_LUA=$cache/sources/lua5.4")
    fetch_source_package libpolyclipping
    options+=("-DFETCHCONTENT_SOURCE_DIR_CLIPPER=$cache/sources/libpolyclipping")
  fi
  configure "$1" "-DCMAKE_TOOLCHAIN_FILE=$2" "-DCMAKE_FIND_ROOT_PATH=$prefix" "-DCMAKE_PREFIX_PATH=$prefix" \
    "${options[@]}" "-DCMAKE_CXX_FLAGS_RELEASE=${WEND_CROSS_OPTIMISATION:--O2} -DNDEBUG" -DWEND_BUILD_CLI=ON \
    -DWEND_BUILD_TESTS=OFF -DWEND_BUILD_BENCH=OFF -DWEND_WITH_ASSIMP=OFF -DWEND_WITH_DRACO=OFF \
    -DWEND_WITH_ZSTD=OFF "${@:3}"
}

# Puts Emscripten on PATH: the pinned version where micromamba can get it, or else the one that is there already.
activate_emscripten() {
  local prefix=$cache/emscripten-$emscripten_version
  if [[ ! -f $prefix/complete ]] && have micromamba; then
    say "installing Emscripten $emscripten_version from conda-forge into $prefix"
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "emscripten=$emscripten_version"
    touch "$prefix/complete"
  fi
  if [[ -f $prefix/complete ]]; then PATH=$prefix/bin:$PATH; fi
  have emcmake || die "this needs Emscripten $emscripten_version or later: put emsdk's emcmake on PATH, or install" \
    "micromamba (see 'Micromamba Installation' in Mamba's manual) and it will be fetched"
}

configure_wasm() {
  activate_emscripten
  # Linking at -O1 skips minutes of whole-program optimisation. Probes that link would build system libraries that the
  # real link does not use.
  configure_cross build-wasm "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY \
    '-DCMAKE_EXE_LINKER_FLAGS=-O1 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sEXIT_RUNTIME'
}

command_wasm() {
  configure_wasm
  compile build-wasm all wend_cli pinned_hashes
  node "$root/build-wasm/tests/pinned/pinned_hashes.js" "$pinned_hashes"
  node "$root/build-wasm/wend.js" bake "$root/samples/keep.glb" -o "$root/build-wasm/keep.wend" \
    --preview "$root/build-wasm/keep.png"
}

command_windows() {
  install_packages g++-mingw-w64-x86-64-posix
  local options=()
  if have apt-get; then
    install_packages dpkg-dev
    fetch_source_package cpp-httplib
    options=("-DFETCHCONTENT_SOURCE_DIR_HTTPLIB=$cache/sources/cpp-httplib")
  fi
  configure_cross build-windows "$root/cmake/toolchains/mingw.cmake" "${options[@]}"
  compile build-windows all wend_cli
  make_packages build-windows
}
