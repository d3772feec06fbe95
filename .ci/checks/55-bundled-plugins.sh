# The bundled plugins as the launcher builds them: listed, tied to the API alone, and at work in the gallery.
root=$PWD
. platform/app/src/main/launcher/jvm.sh
. platform/app/src/main/launcher/build.sh
find_jdk
require_build
. .ci/scratch.sh
cd "$scratch" || exit

unmet() {
  echo "expected: $1" >&2
  cat out err >&2
  exit 1
}

"$root/mote" plugin list >out 2>err || unmet 'a list of plugins'
[ ! -s err ] || unmet 'no warning'
for plugin in gas molecular fluid granular; do
  grep -q "^$plugin .*bundled" out || unmet "$plugin among the bundled plugins"
done

for plugin in gas molecular fluid granular; do
  "$jdk/bin/jdeps" -verbose:package "$build/plugins/mote-$plugin"-*.jar >out 2>err
  awk '/^ / && $2 == "->" { print $3 }' out >used
  grep -q '^dev\.mote\.api' used || unmet "$plugin to use the API"
  if grep -vE "^(java|org\.jspecify|dev\.mote\.(api|$plugin))(\.|$)" used; then
    unmet "$plugin to use only the JDK and the API"
  fi
done

for scene in gas argon copper drum dam-break; do
  for threads in 1 2; do
    "$root/mote" run "$root/scripts/$scene.js" --steps 40 --threads $threads --json >out 2>err ||
      unmet "$scene to run"
    if grep -i warning err; then unmet "no warning from $scene"; fi
    tail -n 1 out | grep -oE '"kind":"(force|pairForce|repel|potential)"[^}]*' >forces ||
      unmet "a force in $scene"
    if grep -v '"runs":"vector"' forces; then unmet "only vector kernels for the forces of $scene"; fi
    tail -n 1 out | grep -oE '"hash":"[0-9a-f]+"' >hash$threads || unmet "a hash of $scene"
  done
  cmp hash1 hash2 || unmet "one hash of $scene on 1 and 2 threads"
  echo "$scene: $(cat hash1)"
done
