# Part of ./dev: formatting and static checks.

# sources PATTERN: the matching files of our own, whether or not Git knows them yet.
sources() {
  find . \( -path './build*' -o -path './.?*' -o -name node_modules \) -prune -o -type f -name "$1" -print | sort
}

c_family_sources() {
  sources '*.[ch]pp'
  sources '*.[ch]' | grep -E '^\./(include|samples/c|tests/c)/'
}

install_linters() {
  install_packages clang-format-16 clang-tidy-22 shellcheck python3 black flake8 mypy
  local tool
  for tool in clang-format-16 clang-tidy-22 shellcheck; do have "$tool" || die "this needs $tool on PATH"; done
}

python_tool() { "$(system_python)" -B -m "$@"; }

lint_scripts() {
  local python
  mapfile -t python < <(sources '*.py')
  shellcheck --external-sources --check-sourced dev .ci/run &&
    python_tool black --quiet --check --diff --line-length 120 "${python[@]}" &&
    python_tool flake8 --max-line-length 120 --extend-ignore E203 "${python[@]}" &&
    python_tool mypy --strict --no-error-summary --cache-dir build/mypy "${python[@]}"
}

lint_layers() {
  python_tool unittest discover --quiet --start-directory tools &&
    "$(system_python)" -B tools/check_layers.py . build/layer-links.txt
}

command_lint() {
  install_linters
  configure_native build
  local files=() units=() failed=() file
  for file; do
    [[ -f $file ]] || die "$file is not a file"
    files+=("$(realpath --relative-to="$root" "$file")")
  done
  cd "$root"
  if (($# == 0)); then
    mapfile -t files < <(c_family_sources)
    say "checking scripts and layers"
    lint_scripts || failed+=(scripts)
    lint_layers || failed+=(layers)
    "$(system_python)" -B tools/check_abi.py || failed+=("the C API's compatibility")
  fi
  clang-format-16 --dry-run --Werror "${files[@]}" || failed+=("format (./dev format mends it)")
  # Headers are checked through the files that include them.
  for file in "${files[@]}"; do
    # The PlayStation sample needs the level that ./dev console exports.
    if [[ ! -f build/console/psx/keep.h ]] && grep -q '^#include "keep.h"' "$file"; then continue; fi
    if [[ $file == *.cpp ]]; then units+=("$file"); fi
  done
  say "running clang-tidy on ${#units[@]} files"
  "$(system_python)" -B tools/tidy.py --build build --jobs "$jobs" "${units[@]}" || failed+=(clang-tidy)
  if ((${#failed[@]} > 0)); then
    say "lint failed: ${failed[*]}"
    exit 1
  fi
  say "lint passed"
}

command_format() {
  install_linters
  cd "$root"
  local files
  mapfile -t files < <(c_family_sources)
  clang-format-16 -i "${files[@]}"
  mapfile -t files < <(sources '*.py')
  python_tool black --quiet --line-length 120 "${files[@]}"
}
