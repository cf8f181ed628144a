# Part of ./dev: the npm package. It is built and checked with the studio's tools, so that they are installed once.

npm_package=$root/bindings/npm

npm_tool() { (cd "$npm_package" && "node_modules/.bin/$1" "${@:2}"); }

# The notices of the libraries that the C API uses, and of Emscripten's own.
copy_npm_licences() {
  local to=$npm_package/licences name emscripten
  emscripten=$(em-config EMSCRIPTEN_ROOT)
  mkdir "$to"
  cp "$root/LICENSE" "$npm_package"
  for name in clipper expected fast_float fmt glm highway json meshoptimizer pugixml stb; do
    cp "$root/build-wasm/package/licences/$name.txt" "$to"
  done
  cp "$emscripten/LICENSE" "$to/emscripten.txt"
  cp "$emscripten/system/lib/libc/musl/COPYRIGHT" "$to/musl.txt"
  for name in libcxx libcxxabi compiler-rt; do cp "$emscripten/system/lib/$name/LICENSE.TXT" "$to/$name.txt"; done
}

# Leaves the tarball in build-wasm/npm.
pack_npm() {
  local out=$root/build-wasm/npm
  rm -rf "$out" "$npm_package"/{dist,licences}
  mkdir "$out"
  "$(system_python)" -B "$root/tools/generate_typescript.py"
  npm_tool tsc
  cp "$root"/build-wasm/bindings/npm/wend.{js,wasm} "$npm_package/dist"
  copy_npm_licences
  (cd "$npm_package" && npm pack --loglevel error --pack-destination "$out" >/dev/null)
}

# test_npm FOLDER [TEST FILE...]: installs the tarball there, as a user would.
test_npm() {
  cd "$1"
  shift
  echo '{"private": true, "type": "module"}' >package.json
  npm install --offline --no-audit --no-fund --loglevel error "$root"/build-wasm/npm/*.tgz
  cp -r "$npm_package"/{example,tests} .
  # These two come first, to show that the package needs no other.
  node example/first-path.js "$root/samples/keep.glb" >/dev/null
  "$studio/node_modules/.bin/tsc" --project tests/consumer
  ln -s "$studio"/node_modules/{three,vite,@types} node_modules
  "$studio/node_modules/.bin/tsc" --project example
  if (($# == 0)); then set -- tests/*.test.js; fi
  WEND_CHECKOUT=$root node --test --test-concurrency=1 --test-reporter=spec "$@"
}

command_npm() {
  install_packages chromium python3
  prepare wend_cli
  configure_wasm
  install_studio_tools
  ln -sfn ../../apps/studio/node_modules "$npm_package/node_modules"
  compile build-wasm wend_npm
  pack_npm
  local away
  away=$(mktemp -d)
  # shellcheck disable=SC2064 # The variable is gone by the time that the trap runs.
  trap "rm -rf ${away@Q}" EXIT
  test_npm "$away" "$@"
  npm_tool eslint .
  npm_tool prettier --config "$studio/.prettierrc.json" --check --log-level warn .
  say "the package is $(echo "$root"/build-wasm/npm/*.tgz)"
}
