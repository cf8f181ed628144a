# Part of ./dev: installs what a command needs.

# Each library's Debian package, and for those that work from their headers on any target, its folder in /usr/include.
header_packages=(libglm-dev:glm libexpected-dev:tl libfmt-dev:fmt nlohmann-json3-dev:nlohmann libcli11-dev:CLI
  libfast-float-dev:fast_float libstb-dev:stb)
compiled_packages=(libhwy-dev libmeshoptimizer-dev libpugixml-dev libassimp-dev libdraco-dev librecast-dev
  liblua5.4-dev libgif-dev libzstd-dev libpolyclipping-dev libgtest-dev libgmock-dev libbox2d-dev libcpp-httplib-dev
  pkgconf)
native_packages=(g++ cmake ninja-build "${header_packages[@]%%:*}" "${compiled_packages[@]}")

have() { command -v "$1" >/dev/null; }

# The one that sees the distribution's modules, whatever comes first on PATH.
system_python() { if [[ -x /usr/bin/python3 ]]; then echo /usr/bin/python3; else echo python3; fi; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

is_installed() { [[ $(dpkg-query --show --showformat '${db:Status-Status} ' "$1" 2>/dev/null) =~ (^| )installed ]]; }

is_offered() { [[ $(LC_ALL=C apt-cache policy "$1") =~ Candidate:\ [0-9] ]]; }

# A package that the distribution lacks is passed over: CMake fetches a library or does without, and says which.
install_packages() {
  if [[ -n ${WEND_NO_INSTALL:-} ]]; then return; fi
  if ! have apt-get; then
    say "without apt-get nothing is installed for you; this needs the likes of: $*"
    return
  fi
  local package missing=() offered=()
  for package; do is_installed "$package" || missing+=("$package"); done
  if ((${#missing[@]} == 0)); then return; fi

  say "installing ${missing[*]}"
  ((EUID == 0)) || have sudo || die "there is no sudo; as root, run: apt-get install ${missing[*]}"
  as_root apt-get update -qq >&2 || say "some package lists could not be updated; trying those there are"
  for package in "${missing[@]}"; do
    if is_offered "$package"; then offered+=("$package"); else say "this system does not offer $package"; fi
  done
  if ((${#offered[@]} == 0)); then return; fi
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "${offered[@]}" >&2
}

install_native_packages() { install_packages "${native_packages[@]}"; }

# Unpacks a Debian source package as $cache/sources/NAME. The system's apt configuration is only read: its entries are
# copied, as source entries, into a scratch one.
fetch_source_package() {
  local name=$1 scratch=$cache/apt
  if [[ -d $cache/sources/$name ]]; then return; fi
  say "fetching the source package $name into $cache/sources"
  local list='' parts='' file
  eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
  rm -rf "$scratch/parts" "$scratch/download"
  mkdir -p "$scratch"/{parts,lists/partial,download} "$cache/sources"
  for file in "$list" "$parts"*.list "$parts"*.sources; do
    [[ -f $file ]] || continue
    sed -E -e '/^\s*deb-src\s/d' -e 's/^\s*deb\s/deb-src /' -e 's/^Types:.*/Types: deb-src/' "$file" \
      >"$scratch/parts/${file##*/}"
  done
  local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$scratch/parts"
    -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch")
  "${apt[@]}" update || say "some source lists could not be read; trying those there are"
  (cd "$scratch/download" && "${apt[@]}" source --only-source "$name" >/dev/null) ||
    die "cannot fetch the source package $name; unpack its sources as $cache/sources/$name"
  mv "$scratch/download"/*/ "$cache/sources/$name"
}
