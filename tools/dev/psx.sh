# Part of ./dev: builds PS-X EXEs, and runs them in the PCSXR emulator.

psx_out=$root/build/console/psx
# Seconds. Only a hang waits this long, since the emulator is stopped as soon as the program says that it is done.
psx_patience=${WEND_EMULATOR_SECONDS:-300}

# build_psx_exe NAME.exe SOURCE|FLAG...: links them with the runtime.
build_psx_exe() {
  local exe=$1 elf=${1%.exe}.elf
  shift
  mips_gxx -Os -T "$root/console/psx/exe.ld" -Wl,--build-id=none "$root/console/psx/start.S" "$@" \
    "$root/console/wend_console.cpp" -o "$elf"
  check_mips "$elf"
  mipsel-linux-gnu-objcopy -O binary "$elf" "$exe"
}

# configure_pcsxr HOME: no BIOS file, the interpreter, and a window of the console's own size.
configure_pcsxr() {
  local plugins=(/usr/lib/*/psemu/libpeopsxgl.so)
  mkdir -p "$1/.pcsxr/plugins/cfg"
  cat >"$1/.pcsxr/pcsxr.cfg" <<SETTINGS
Bios = HLE
Cpu = 1
Gpu = libpeopsxgl.so
Spu = libDFSound.so
Cdr = libDFCdrom.so
Pad1 = libDFInput.so
Pad2 = libDFInput.so
Sio1 = libBladeSio1.so
Net = Disabled
PluginsDir = ${plugins[0]%/*}/
SETTINGS
  printf '%s\n' 'ResX = 640' 'ResY = 480' 'FullScreen = 0' 'UseFrameLimit = 0' >"$1/.pcsxr/plugins/gpuPeopsMesaGL.cfg"
}

# await_line FILE PATTERN PROCESS: fails if the process ends, or patience does, before the file has such a line.
await_line() {
  local deadline=$((SECONDS + psx_patience))
  until grep -aqsE "$2" "$1"; do
    if ! kill -0 "$3" 2>/dev/null || ((SECONDS > deadline)); then
      grep -aqsE "$2" "$1"
      return
    fi
    sleep 0.1
  done
}

# run_psx_exe NAME.exe PATTERN [PICTURE.png]: runs it until it prints a matching line. NAME.log gets what it printed.
run_psx_exe() (
  exe=$1 log=${1%.exe}.log scratch=$(mktemp -d) screen='' emulator=''
  # The emulator never exits by itself, and may catch a gentler signal.
  trap 'set +e; kill -KILL $emulator; kill $screen; wait; rm -rf "$scratch"' EXIT
  trap 'exit 130' INT TERM
  exec {errors}>&2 2>/dev/null
  give_up() {
    cat "$scratch/errors" >&"$errors"
    say "$*" 2>&"$errors"
    exit 1
  }

  Xvfb -displayfd 1 -screen 0 640x480x24 -nocursor -nolisten tcp -fbdir "$scratch" >"$scratch/display" \
    2>"$scratch/errors" {errors}>&- &
  screen=$!
  await_line "$scratch/display" '^[0-9]+$' "$screen" || give_up "Xvfb did not start"
  configure_pcsxr "$scratch"
  : >"$log"
  HOME=$scratch DISPLAY=:$(<"$scratch/display") SDL_AUDIODRIVER=dummy LP_NUM_THREADS=0 PATH=$PATH:/usr/games \
    stdbuf -o0 pcsxr -nogui -psxout "$exe" </dev/null >"$log" 2>>"$scratch/errors" {errors}>&- &
  emulator=$!
  await_line "$log" "$2" "$emulator" || give_up "the emulator stopped or hung before $exe was done; see $log"
  if (($# > 2)); then
    kill -STOP "$emulator"
    xwdtopnm "$scratch/Xvfb_screen0" | pamdepth 255 | pnmtopng -compression 9 >"$3"
  fi
)

# build_psx_sample NAME.exe [FLAG...]
build_psx_sample() {
  "$root/build/wend" export "$root/samples/keep.glb" -o "$psx_out/keep.h"
  build_psx_exe "$@" -I "$psx_out" "$root"/console/psx/{sample,patrol,gpu}.cpp
}

check_psx_scenes() {
  build_psx_exe "$psx_out/scenes.exe" "$root"/console/{psx/scenes_main,scenes/scenes}.cpp "$scene_data"
  run_psx_exe "$psx_out/scenes.exe" 'status: [0-9]+'
  sed -n 's/^.*scenes: //p' "$psx_out/scenes.log" | diff "$host_trace" - || die "the scenes differ in PCSXR"
  echo "the scenes are the same in PCSXR"
}

# The sample must run without a guard getting stuck, and be seen on the emulator's screen.
check_psx_sample() {
  local picture=$psx_out/sample.png report colors
  build_psx_sample "$psx_out/sample.exe"
  build_psx_sample "$psx_out/still.exe" -DSTILL_AFTER=1800
  run_psx_exe "$psx_out/still.exe" 'guards: .* stuck' "$picture"
  report=$(grep -ao 'guards: .*' "$psx_out/still.log")
  [[ $report =~ ^guards:\ [1-9][0-9]+\ arrived,\ 0\ stuck ]] || die "the sample went wrong in PCSXR: $report"
  colors=$(pngtopnm "$picture" | ppmhist -noheader | wc -l)
  ((colors > 20)) || die "$picture shows too little"
  echo "in a minute or more of $psx_out/sample.exe, ${report#guards: }; its screenshot is $picture"
}

run_psx_checks() {
  install_packages pcsxr xvfb libgl1-mesa-dri libglx-mesa0 netpbm
  prepare wend_cli
  mkdir -p "$psx_out"
  check_psx_scenes
  check_psx_sample
}
