# Part of ./dev: the long soak, and the hashes that every build must agree on.

pinned_hashes=$root/tests/pinned/hashes.txt

command_soak() {
  configure_sanitized
  compile build-sanitize soak
  UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1} "$root/build-sanitize/tests/soak/soak" "$@"
}

command_pin() {
  prepare pinned_hashes
  "$root/build/tests/pinned/pinned_hashes" "$pinned_hashes" --write
  say "wrote $pinned_hashes"
}

command_clang() {
  install_native_packages
  install_packages clang-16
  configure build-clang -DCMAKE_CXX_COMPILER=clang++-16 '-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG' \
    -DWEND_BUILD_CLI=OFF -DWEND_BUILD_TESTS=OFF -DWEND_BUILD_BENCH=OFF
  compile build-clang pinned_hashes
  "$root/build-clang/tests/pinned/pinned_hashes" "$pinned_hashes"
}
