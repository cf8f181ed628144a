# Part of ./dev: the C# binding.

command_csharp() {
  install_packages mono-mcs mono-runtime libmono-system-core4.0-cil python3
  local package=$root/bindings/csharp out=$root/build/csharp
  local generate=("$(system_python)" -B "$root/tools/generate_csharp.py")
  local mcs=(mcs -unsafe -optimize -warnaserror -langversion:7.2)
  "${generate[@]}" --check
  prepare wend_c
  mkdir -p "$out"
  "${mcs[@]}" -target:library "-out:$out/Wend.Runtime.dll" "-recurse:$package/Runtime/*.cs"
  cp -L "$root/build/bindings/c/libwend.so" "$out"

  "${generate[@]}" --layout | gcc -xc -std=c99 "-I$root/include" -o "$out/layout" -
  "$out/layout" >"$out/layout.txt"
  "${mcs[@]}" -define:UNITY_2019_4_OR_NEWER "-out:$out/tests.exe" "-recurse:$package/Runtime/*.cs" "$package"/Tests~/*.cs
  mono "$out/tests.exe" "$out/layout.txt"

  # The sample is built and run as a user would, away from the checkout.
  local away status=0
  away=$(mktemp -d)
  cp "$out/Wend.Runtime.dll" "$out/libwend.so" "$package/Samples~/FirstPath/FirstPath.cs" "$root/samples/keep.glb" "$away"
  (cd "$away" && mcs -r:Wend.Runtime.dll FirstPath.cs && mono FirstPath.exe keep.glb) || status=$?
  rm -r "$away"
  return "$status"
}
