# Part of ./dev: builds the PlayStation runtime as MIPS I code, and checks it.

max_code_bytes=16384
console_out=$root/build/console/mips
scene_data=$root/build/console/scenes/scene_data.cpp
host_trace=$root/build/console/scenes/host.txt

# mips_gxx ARGUMENT...: the compiler, with the console's processor and no library.
mips_gxx() {
  mipsel-linux-gnu-g++ -march=mips1 -mabi=32 -msoft-float -mno-abicalls -fno-pic -G0 -ffreestanding -fno-exceptions \
    -fno-rtti -fno-asynchronous-unwind-tables -fno-stack-protector -mno-check-zero-division -nostdlib -static \
    -std=c++17 -Wall -Wextra -Werror -I"$root/console" -I"$root/console/scenes" "$@"
}

# check_mips FILE: it must be MIPS I, and need nothing from a library.
check_mips() {
  local undefined
  undefined=$(mipsel-linux-gnu-nm --undefined-only "$1")
  [[ -z $undefined ]] || die "$1 needs: $undefined"
  [[ $(mipsel-linux-gnu-readelf --file-header "$1") =~ Flags:.*\ mips1 ]] || die "$1 is not MIPS I code"
}

# Leaves the whole runtime as $console_out/runtime-LEVEL.o, as the SDKs build it and unoptimised.
build_runtime() {
  local level object code variables
  for level in Os O2 O0; do
    object=$console_out/runtime-$level.o
    mips_gxx "-$level" -c "$root/console/wend_console.cpp" -o "$object"
    check_mips "$object"
    read -r code variables < <(mipsel-linux-gnu-size -A "$object" |
      awk '/^\.(text|rodata)/ { code += $2 } /^\.s?(data|bss)/ { variables += $2 } END { print code, variables }')
    echo "code at -$level: $code bytes"
    ((variables == 0)) || die "the runtime has variables of its own at -$level"
    [[ $level != Os ]] || ((code <= max_code_bytes)) || die "the code is over $max_code_bytes bytes"
  done
}

# link_for_qemu PROGRAM ENTRY ARGUMENT...
link_for_qemu() {
  mips_gxx -Os "-DENTRY=$2" "$root/console/scenes/qemu.S" "$scene_data" "${@:3}" -o "$1"
  check_mips "$1"
}

run_qemu_checks() {
  local level program
  for level in Os O2 O0; do
    program=$console_out/scenes-$level
    link_for_qemu "$program" wend_run_scenes "$root/console/scenes/scenes.cpp" "$console_out/runtime-$level.o"
    qemu-mipsel "$program" | diff "$host_trace" - || die "the scenes differ under qemu at -$level"
  done
  echo "the scenes are the same under qemu"
}

count_instructions() {
  # The peer is built for speed, and the runtime for size.
  mips_gxx -O2 -c "$root/console/scenes/stock_scan.cpp" -o "$console_out/stock_scan.o"
  link_for_qemu "$console_out/counts" wend_run_counts "$root/console/scenes/counts.cpp" "$console_out/stock_scan.o" \
    "$console_out/runtime-Os.o"
  "$(system_python)" -B "$root/tools/count_instructions.py" "$@" "$console_out/counts"
}

command_console() {
  install_packages g++-mipsel-linux-gnu qemu-user python3
  prepare wend_scenes
  mkdir -p "$console_out"
  mipsel-linux-gnu-gcc -fsyntax-only -ffreestanding -std=c99 -pedantic-errors -x c "$root/console/wend_console.h"
  build_runtime
  if (($# > 0)); then
    scene_data=$console_out/own_level.cpp
    "$root/build/console/scenes/wend_scene_data" "$scene_data" "$1"
    count_instructions
    return
  fi
  "$root/build/console/scenes/wend_scenes" | tee "$host_trace"
  run_qemu_checks
  count_instructions --budgets
  run_psx_checks
}
