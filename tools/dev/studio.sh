# Part of ./dev: the studio, and its tests in a browser.

studio=$root/apps/studio

studio_npm() { npm --prefix "$studio" --loglevel error "$@"; }

install_studio_tools() {
  have npm || die "this needs Node 20.19 or later, with npm, on PATH"
  if [[ ! $studio/node_modules/.package-lock.json -nt $studio/package-lock.json ]]; then studio_npm ci; fi
}

# Leaves the page in build-wasm/studio. Emscripten brings Node and npm with it.
build_studio() {
  configure_wasm
  install_studio_tools
  compile build-wasm wend_studio
  studio_npm run build -- --logLevel warn
}

command_studio() {
  prepare wend_cli
  build_studio >&2
  say "the page is in $root/build-wasm/studio"
  exec "$root/build/wend" studio "$@"
}

command_browser() {
  install_packages chromium
  prepare wend_cli
  build_studio
  local failed=()
  studio_npm run check || failed+=("lint (npm run format, in apps/studio, mends the format)")
  if (($# == 0)); then set -- "$studio"/tests/*.test.js; fi
  node --test --test-concurrency=1 --test-reporter=spec "$@" || failed+=(tests)
  if ((${#failed[@]} > 0)); then
    say "the studio failed: ${failed[*]}"
    exit 1
  fi
}
