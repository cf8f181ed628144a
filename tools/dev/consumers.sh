# Part of ./dev: uses the packages as other people would, in a folder outside the checkout.

keep_ends=("--from=-7,0,13" "--to=4,3,-8")

fail_check() {
  say "FAILED: $*"
  exit 1
}

# expect_same WHAT FOUND WANTED
expect_same() { [[ $2 == "$3" ]] || fail_check "$1 gave '$2', not '$3'"; }

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || fail_check "$*"$'\n'"$output"
}

enter_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  cp -r "$root/tests/consumers" "$scratch"
  cd "$scratch"
  export CCACHE_BASEDIR=$scratch CCACHE_NOHASHDIR=1 CMAKE_GENERATOR=Ninja
  CMAKE_CXX_COMPILER_LAUNCHER=$(command -v ccache || true)
  export CMAKE_CXX_COMPILER_LAUNCHER
}

# build_consumer PROJECT [CMAKE ARGUMENT...]: builds it, unoptimised, in PROJECT/.
build_consumer() {
  quietly cmake -S "consumers/$1" -B "$1" "${@:2}"
  quietly cmake --build "$1" --parallel "$jobs"
}

check_deb() {
  say "the .deb, unpacked"
  local deb=("$root"/build/packages/*.deb) wend=deb/usr/bin/wend library owner depends file
  dpkg-deb --extract "${deb[0]}" deb
  quietly "$wend" bake deb/usr/share/wend/samples/keep.glb
  "$wend" path keep.wend "${keep_ends[@]}"

  depends=$(dpkg-deb --field "${deb[0]}" Depends)
  for library in $(objdump -p "$wend" deb/usr/lib/libwend.so | awk '$1 == "NEEDED" { print $2 }' | sort -u); do
    owner=$(dpkg -S "*/$(c++ -print-multiarch)/$library" | head -n 1) # Cross compilers bring namesakes.
    [[ " $depends," == *" ${owner%%:*}"[\ ,]* ]] || fail_check "the .deb does not depend on $owner"
  done
  for file in doc/wend/copyright doc/wend/licences/json.txt wend/samples/../docs/scene.schema.json \
    zsh/vendor-completions/_wend; do
    [[ -s deb/usr/share/$file ]] || fail_check "the .deb lacks $file"
  done
  if [[ -f $root/build-wasm/studio/index.html ]]; then diff -r "$root/build-wasm/studio" deb/usr/share/wend/studio; fi
}

# complete_in SHELL LINE: what a real shell offers for the line's last word.
complete_in() {
  local share=$scratch/deb/usr/share
  case $1 in
    bash)
      # shellcheck disable=SC2016
      bash -c 'source "$0"; read -ra COMP_WORDS <<<"${1/=/ = }"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _wend
        printf "%s\n" "${COMPREPLY[@]}"' "$share/bash-completion/completions/wend" "$2"
      ;;
    zsh) zsh -f consumers/complete.zsh "$share/zsh/vendor-completions" "$2" ;;
    fish)
      # shellcheck disable=SC2016
      HOME=$scratch fish --no-config -c 'source $argv[1]; complete -C $argv[2]' \
        "$share/fish/vendor_completions.d/wend.fish" "$2" | cut -f 1
      ;;
  esac | sed 's/.*[= ]//'
}

check_manuals() {
  say "the man page and completion"
  local shell
  expect_same "groff's warnings" "$(zcat deb/usr/share/man/man1/wend.1.gz | groff -man -ww -z 2>&1)" ""
  for shell in bash zsh fish; do
    expect_same "$shell" "$(complete_in $shell 'wend expo')" export
    expect_same "$shell" "$(complete_in $shell 'wend bake --max-sl')" --max-slope
    expect_same "$shell" "$(complete_in $shell 'wend bake a.obj --preset mul')" multi-level
    expect_same "$shell" "$(complete_in $shell 'wend export --format=spl')" splashpack
  done
}

check_tarball() {
  say "find_package, with the tarball in a folder whose name has a space"
  local prefix="$scratch/moved here" link_flags
  mkdir "$prefix"
  tar -xf "$root"/build/packages/*.tar.gz -C "$prefix" --strip-components 1
  if grep -rlF "$root" "$prefix/lib/cmake" "$prefix/lib/pkgconfig"; then fail_check "those name the checkout"; fi
  build_consumer installed "-DCMAKE_PREFIX_PATH=$prefix"
  installed/game
  installed/tool "$prefix/share/wend/samples/keep.glb"
  quietly installed/first_path "$prefix/share/wend/samples/keep.glb"

  say "pkg-config"
  read -ra link_flags < <(PKG_CONFIG_PATH=$scratch/deb/usr/lib/pkgconfig pkg-config --cflags --libs wend)
  cc -std=c99 -Wall -Werror "$prefix/share/wend/samples/c/first_path.c" -o first_path "${link_flags[@]}"
  LD_LIBRARY_PATH=deb/usr/lib ./first_path "$prefix/share/wend/samples/keep.glb" | sed -n 1p
}

# fetched_for LAYER: the libraries that Wend fetches for a game that links it, on a system that has none.
fetched_for() {
  cmake -S consumers/choosy -B choosy "-DWEND_FOLDER=$scratch/repository" "-DLAYER=$1" \
    -DFETCHCONTENT_FULLY_DISCONNECTED=ON "-DCMAKE_FIND_ROOT_PATH=$scratch/nothing" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY >choosy.log || echo "an error"
  sed -n 's/^-- Wend fetches \([a-z_]*\).*/\1/p' choosy.log | xargs
}

check_embedding() {
  say "FetchContent and add_subdirectory"
  mkdir repository
  tar -C "$root" --exclude './build*' --exclude './.?*' --exclude node_modules -c . | tar -C repository -x
  git -C repository init --quiet --initial-branch main
  git -C repository add .
  git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit --quiet -m Wend
  build_consumer embedded "-DWEND_URL=file://$scratch/repository"
  embedded/game
  expect_same "the game's build" "$(find embedded -name 'libwend*.a' -printf '%f\n' | sort | xargs)" \
    "libwend_bake.a libwend_core.a libwend_navmesh.a"
  quietly cmake --install embedded --prefix game-prefix
  [[ ! -e game-prefix ]] || fail_check "Wend installed files along with the game"

  expect_same "linking wend::navmesh" "$(fetched_for navmesh)" "glm fmt"
  expect_same "linking wend::script" "$(fetched_for script)" "glm fmt highway clipper lua"
  expect_same "linking wend::formats" "$(fetched_for formats)" \
    "glm fmt highway clipper json fast_float meshoptimizer pugixml stb giflib"
}

# The system's files that CMake, the compiler and the linker opened for build/.
opened_files() {
  local name
  ninja -C "$root/build" -t deps | awk '$1 ~ "^/usr/" { print $1 }'
  grep -ohE '/usr/[^ "]+' "$root/build/build.ninja" "$root/build/CMakeFiles/rules.ninja" | grep -v ccache
  grep -E '^ *LINK_LIBRARIES' "$root/build/build.ninja" | grep -oE ' -l[^ ]+' | sort -u | while read -r name; do
    c++ "-print-file-name=lib${name#-l}.so"
  done
}

check_named_packages() {
  say "the packages that ./dev names"
  opened_files | sort -u | xargs realpath --quiet --canonicalize-missing --no-symlinks | while read -r name; do
    if [[ -f $name ]]; then echo "$name"; fi
  done | { xargs dpkg -S 2>/dev/null || true; } | grep -v '^diversion' | cut -d : -f 1 | sort -u >used.txt
  grep -qx libglm-dev used.txt || fail_check "build/ has no record of what it opened"
  apt-cache depends --recurse --installed --no-{recommends,suggests,conflicts,breaks,replaces,enhances} \
    "${native_packages[@]}" | grep '^[a-z]' | cut -d : -f 1 | sort -u >named.txt
  expect_same "the search for packages that are used but not named" "$(comm -23 used.txt named.txt | xargs)" ""
}

command_consumers() {
  have dpkg || die "this needs Debian or Ubuntu"
  install_packages git groff-base zsh fish
  command_package
  enter_scratch
  check_deb
  check_manuals
  check_tarball
  check_embedding
  check_named_packages
  say "consumers passed"
}
