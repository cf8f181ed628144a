# Part of ./dev: checks the manual.

command_docs() {
  install_packages python3
  prepare wend_cli
  "$(system_python)" -B "$root/tools/check_docs.py" "$root" --wend "$root/build/wend" --jobs "$jobs"
  say "the manual's links and examples hold"
}
