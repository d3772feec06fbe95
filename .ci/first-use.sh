#!/bin/sh
# What a new user tries first: the fountain, the prompt, a bundled plugin and a new one.
# Usage, in an empty folder: first-use.sh LAUNCHER SCRIPTS
set -eu
mote=$1
scripts=$2

fail() {
  echo "expected: $1" >&2
  cat out >&2
  exit 1
}

"$mote" run "$scripts/fountain.js" --json >out 2>&1 || fail 'a run with no error'
grep -q '^{"step":3000,' out || fail 'all 3000 steps'
grep -q '"name":"contact"[^}]*"runs":"vector"' out || fail 'vector kernels'

printf ':step 10\nworld.count\n' | "$mote" "$scripts/fountain.js" >out 2>&1 || fail 'a prompt'
[ "$(cat out)" = 20 ] || fail '20 particles at the prompt, and no warning'

"$mote" plugin list >out
for plugin in gas molecular fluid granular; do
  grep -q $plugin out || fail "the bundled plugin $plugin"
done

"$mote" plugin new breeze >out 2>&1 || fail 'a new plugin'
[ -w breeze/lib/mote-api.jar ] || fail "jars that are the user's to replace"
