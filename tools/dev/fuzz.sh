# Part of ./dev: fuzzing. docs/fuzzing.md describes the targets.

configure_fuzz() {
  install_native_packages
  install_packages clang-16 libclang-rt-16-dev llvm-16 # The last puts names in a stack trace.
  have clang++-16 || die "this needs clang++-16 on PATH"
  local flags='-O1 -gline-tables-only -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS'
  flags+=' -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow -fno-sanitize=vptr,function'
  flags+=' -fno-sanitize-recover=all'
  configure build-fuzz -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_BUILD_TYPE=Debug "-DCMAKE_CXX_FLAGS_DEBUG=$flags" \
    -DWEND_BUILD_FUZZER=ON -DWEND_BUILD_TESTS=OFF -DWEND_BUILD_CLI=OFF -DWEND_BUILD_BENCH=OFF -DWEND_WITH_ASSIMP=OFF \
    -DWEND_WITH_DRACO=OFF -DWEND_WARNINGS_AS_ERRORS=OFF
}

# Prints a dictionary of the words that a target's reader looks for: each alone, as a JSON key and as an XML attribute.
fuzz_dictionary() {
  local sources
  case $1 in
    wend) sources=(navmesh/*.cpp platformer/surface bake/parts formats/level2d/level_file.cpp bake/settings.cpp) ;;
    tiled) sources=(formats/import2d/{tiled,tmx,tile_data,world,conventions,objects}.cpp) ;;
    ldtk) sources=(formats/import2d/{ldtk,conventions,objects}.cpp) ;;
    scene) sources=(formats/scene formats/import2d/own_json.cpp formats/level2d/movement.hpp) ;;
    settings) sources=(formats/settings formats/level2d/{settings.cpp,movement.hpp} bake/settings.cpp) ;;
    mesh) sources=(formats/import/{obj,gltf,properties.cpp}) ;;
    *) sources=() ;;
  esac
  printf '%s\n' '"\xFF\xFF\xFF\xFF"' '"\xFF\xFF\xFF\x7F"' '"\x00\x00\x00\x80"'
  if ((${#sources[@]} == 0)); then return; fi
  local forms='s/.*/"&"/p'
  if [[ $1 != wend ]]; then forms+=';s/"(.*)"/"\\"\1\\":1,"/p;s/:1,/:true,/p'; fi
  if [[ $1 == tiled ]]; then forms+=';s/"\\"(.*)\\":true,"/" \1=\\"1\\""/p'; fi
  grep -rhoE '"[A-Za-z_][A-Za-z0-9_]{0,40}"' "${sources[@]}" | tr -d '"' | sort -u | sed -En "$forms"
}

# fuzz_one TARGET SECONDS [LIBFUZZER FLAG...]
fuzz_one() {
  local work=$root/build-fuzz/work/$1
  mkdir -p "$work/corpus"
  (cd "$root/src" && fuzz_dictionary "$1") >"$work/dictionary"
  say "fuzzing $1 for $2 s of CPU time"
  UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1} "$root/build-fuzz/wend-fuzz" "--target=$1" "--seconds=$2" \
    "-dict=$work/dictionary" "-artifact_prefix=$work/" -max_len=16384 -timeout=60 -verbosity=0 -print_funcs=0 \
    -print_final_stats=1 "${@:3}" "$work/corpus" "$root/fuzz/corpus/$1"
}

command_fuzz() {
  local known=("$root"/fuzz/corpus/*) targets=("${1:-all}") seconds=${2:-300} target failed=()
  known=("${known[@]##*/}")
  if [[ ${targets[0]} == all ]]; then targets=("${known[@]}"); fi
  [[ " ${known[*]} " == *" ${targets[0]} "* ]] || die "there is no target '$1'; give all, or one of: ${known[*]}"
  [[ $seconds =~ ^[1-9][0-9]*$ ]] || die "'$seconds' is not a whole number of seconds"
  configure_fuzz
  compile build-fuzz wend-fuzz
  for target in "${targets[@]}"; do fuzz_one "$target" "$seconds" "${@:3}" || failed+=("$target"); done
  if ((${#failed[@]} > 0)); then
    say "faults found in: ${failed[*]}; their inputs are in $root/build-fuzz/work"
    exit 1
  fi
  say "no fault found"
}
