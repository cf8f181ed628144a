# Part of ./dev: the packages.

# make_packages FOLDER: leaves them in FOLDER/packages.
make_packages() {
  local folder=$root/$1
  if [[ ! -f $root/build-wasm/studio/index.html ]]; then
    say "the packages will lack the studio's page, which ./dev studio builds"
  fi
  rm -rf "$folder/packages"
  cpack --config "$folder/CPackConfig.cmake" -B "$folder/packages" >/dev/null
  rm -rf "$folder/packages/_CPack_Packages"
  say "built" "$folder"/packages/*
}

command_package() {
  install_packages dpkg-dev file
  prepare wend_cli wend_c wend_manuals
  make_packages build
}
