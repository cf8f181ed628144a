# Part of ./dev: runs the Windows zip under Wine, and holds it to the native build's results.

# No one code page of Windows has all these letters, and the last takes two units of UTF-16.
foreign='é Ж 城 🗺'

wine_wend() { wine "$scratch/$foreign/bin/wend.exe" "$@"; }

# expect_same_output FILE ARGUMENT...: each build runs with these arguments, and must leave the same FILE.
expect_same_output() {
  quietly "$root/build/wend" "${@:2}"
  touch -d 2001-01-01 "$1"
  cp -p "$1" native.out
  quietly wine_wend "${@:2}"
  [[ $1 -nt native.out ]] || fail_check "wend.exe ${*:2} did not replace the earlier output"
  cmp native.out "$1" || fail_check "wend.exe ${*:2} wrote other bytes than the native build"
}

check_zip() {
  say "the zip"
  local file name
  cmake -E tar xf "$root"/build-windows/packages/*.zip
  mv wend-*-windows-* "$foreign"
  for file in include/wend/wend.h lib/libwend.dll.a lib/wend.def share/doc/wend/LICENSE; do
    [[ -s $foreign/$file ]] || fail_check "the zip lacks $file"
  done
  for name in glm expected fmt highway clipper json fast_float meshoptimizer pugixml stb giflib lua cli11 httplib \
    mingw-w64 gcc-runtime; do
    [[ -s $foreign/share/doc/wend/licences/$name.txt ]] || fail_check "the zip lacks the licence of $name"
  done
}

check_windows_command() {
  say "wend.exe"
  local samples=$foreign/share/wend/samples out="$foreign/$foreign" name
  for name in keep.glb terrace.obj foundry.tmx; do
    expect_same_output "$out.wend" bake "$samples/$name" -o "$out.wend"
  done
  cp "$samples/keep.glb" "$out.glb"
  expect_same_output "$foreign.wend" bake "$out.glb" --threads 3
  expect_same_output "$out.nav" export "$foreign.wend" -o "$out.nav"
  expect_same "wend.exe path" "$(wine_wend path "$foreign.wend" "${keep_ends[@]}" --preview "$out.png")" \
    "$("$root/build/wend" path "$foreign.wend" "${keep_ends[@]}" --preview "$out.png")"
  wine_wend export "$foreign.wend" --format psx-nav -o - | cmp - "$out.nav" ||
    fail_check "standard output is not binary"

  say "side files with names outside ASCII"
  mkdir "$out"
  cp consumers/side-files/* "$out"
  cp "$samples"/gatehouse.* "$out"
  for name in "$out"/side.* "$out"/gatehouse.{obj,lua}; do mv "$name" "$out/$foreign.${name##*.}"; done
  sed -i -E "s/(side|gatehouse)\.(bin|tsx|obj|lua)/$foreign.\2/" "$out"/*.{gltf,tmx,json}
  echo '{"agent_radius": 0.2}' >"$out.json"
  expect_same_output "$out.wend" bake "$out/level.gltf" --settings "$out.json" -o "$out.wend"
  expect_same_output "$out.wend" bake "$out/level.tmx" -o "$out.wend"
  expect_same_output "$out.wndc" export "$out/gatehouse.json" -o "$out.wndc"
  quietly wine_wend run "$out/gatehouse.json" --record "$out.gif" --seconds 1
  quietly wine_wend bake "${out//\//\\}\\level.gltf" -o "${out//\//\\}.wend"

  # Windows takes names in either letter case for one file.
  if wine_wend bake "$out/level.gltf" -o "$out/LEVEL.gltf" 2>refusal.txt; then
    fail_check "wend.exe overwrote its input"
  fi
  grep -qF "$out/LEVEL.gltf: this is an input" refusal.txt || fail_check "wend.exe said: $(cat refusal.txt)"
  expect_same "the search for drafts left behind" "$(find . -name '*.tmp')" ""
}

check_windows_library() {
  say "wend.dll"
  x86_64-w64-mingw32-gcc-posix -std=c99 -Wall -Werror consumers/bake_file.c -o "$foreign/bin/bake_file.exe" \
    -I "$foreign/include" -L "$foreign/lib" -lwend -municode
  wine "$foreign/bin/bake_file.exe" "$foreign/$foreign.glb" "$foreign/$foreign by DLL.wend"
  cmp "$foreign.wend" "$foreign/$foreign by DLL.wend" || fail_check "wend.dll baked other bytes than the native build"
  x86_64-w64-mingw32-gcc-posix -std=c99 "$foreign/share/wend/samples/c/first_path.c" -o "$foreign/bin/first_path.exe" \
    -I "$foreign/include" -L "$foreign/lib" -lwend
  wine "$foreign/bin/first_path.exe" "$root/samples/keep.glb" | sed -n 1p
}

# No library is installed for MinGW, so this package carries all those that were built from their sources.
check_windows_package() {
  say "find_package, with every library built from its sources"
  quietly cmake --install "$root/build-windows" --prefix before-moving
  mv before-moving prefix
  build_consumer installed "-DCMAKE_TOOLCHAIN_FILE=$root/cmake/toolchains/mingw.cmake" \
    "-DCMAKE_FIND_ROOT_PATH=$scratch/prefix" "-DCMAKE_PREFIX_PATH=$scratch/prefix"
  wine installed/game.exe
  wine installed/tool.exe prefix/share/wend/samples/keep.glb
}

command_wine() {
  install_packages wine wine64
  prepare wend_cli
  command_windows
  enter_scratch
  # Without the overrides a new prefix offers to download Mono and Gecko, and writes into the user's menus.
  export LC_ALL=C.UTF-8 WINEDEBUG=-all WINEPREFIX=$cache/wine WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
  unset DISPLAY WAYLAND_DISPLAY
  mkdir -p "$WINEPREFIX"
  # Wine's services would otherwise start for each command, and hold its output open.
  wineserver --persistent=60
  trap 'wineserver --kill; rm -rf "$scratch"' EXIT
  wine wineboot >wineboot.log 2>&1 || fail_check "Wine did not start: $(cat wineboot.log)"
  check_zip
  check_windows_command
  check_windows_library
  check_windows_package
  say "wine passed"
}
