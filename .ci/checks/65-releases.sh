# Today's mote against each commit in .ci/releases/commits.txt: its Java API, scripts, plugins and checkpoints.
root=$PWD
files=$root/.ci/releases
. .ci/scratch.sh
# These runs are too short to repay the JVM's optimising compiler.
export MOTE_JAVA_OPTS=-XX:TieredStopAtLevel=1
PATH=$JAVA_HOME/bin:$PATH
today=$root/mote
japicmp=0.24.2

broken() {
  echo "broken since the release $commit: $1" >&2
  exit 1
}

# quietly COMMAND...: keeps its output in the files out and err, and shows them only if it fails.
quietly() {
  "$@" </dev/null >out 2>err || { cat out err >&2; return 1; }
}

# agree TOLERANCE NAME: the values in today/NAME are those in released/NAME.
agree() {
  awk -v "tolerance=$1" -f "$files/compare.awk" "released/$2" "today/$2"
}

# The release's own launcher builds it, which installs nothing in Maven's cache.
build_release() {
  git -C "$root" cat-file -e "$commit^{commit}" 2>/dev/null || {
    echo "The release $commit is not in this clone. If it is shallow, run: git fetch --unshallow" >&2
    exit 1
  }
  mkdir sources released today
  git -C "$root" archive "$commit" | tar -x -C sources
  released=$PWD/sources/mote
  # A new plugin's lib folder has the jars that plugins and embedding programs compile against.
  quietly env MOTE_AOT=off "$released" plugin new breeze
}

check_api() {
  java -XX:TieredStopAtLevel=1 -cp "$scratch/japicmp-$japicmp-jar-with-dependencies.jar" "$files/ApiBreaks.java" breeze/lib "$scratch/current/lib" ||
    broken 'the Java API'
}

# runs_alike SCRIPT OPTIONS...: today's mote runs it, with no more warnings than the release gives.
runs_alike() {
  quietly "$today" run "$@" || broken "mote run $*"
  grep -i '^warning' err >warnings || return 0
  quietly "$released" run "$@"
  [ "$(wc -l <warnings)" -le "$(grep -ci '^warning' err)" ] || broken "mote run $* has a new $(cat warnings)"
}

check_scripts() {
  for script in sources/scripts/*.js; do
    runs_alike "$script" --steps 20
  done
  # The gallery does not use every global, but the reference has an example of each.
  awk '/^```/ { if (inside) print "}"; inside = $0 == "```js"; if (inside) print "{"; next } inside' \
    sources/docs/reference.md >reference.js
  runs_alike reference.js
  echo "the gallery and the reference's examples run"
}

# The release's jars take the place of the bundled ones. Finding breeze among them shows that they do.
check_plugins() (
  (cd breeze && quietly mvn -B -q -Dmaven.test.skip=true package)
  mkdir plugins
  cp breeze/target/breeze.jar sources/target/launcher/*/plugins/*.jar plugins
  MOTE_JAVA_OPTS="$MOTE_JAVA_OPTS -Dmote.bundled=plugins"
  cat >wind.js <<'END'
world({ size: [9, 9], dt: 0.25 });
const p = add({ x: 1, y: 1 });
use('breeze', { strength: 2 });
move();
step(4);
print(p.vx);
END
  runs_alike wind.js
  [ "$(cat out)" = 2 ] || broken "a new plugin's wind gives a speed of $(cat out), not 2"
  for script in sources/scripts/*.js; do
    if grep -q "use('" "$script"; then runs_alike "$script" --steps 20; fi
  done
  echo "the release's plugins run"
)

check_embedding() {
  javac -cp 'breeze/lib/*' -d embedder "$files/Embedder.java"
  java -cp 'embedder:breeze/lib/*' Embedder >released/embedded
  java -cp "embedder:$scratch/current/lib/*" Embedder >today/embedded || broken 'an embedding program'
  agree 1e-9 embedded || broken "an embedding program's results"
}

# report MOTE FOLDER ROLE: runs checkpoints.js there, and gathers what it reports in the files saved and later.
report() (
  cd "$2" || exit
  echo "include('../checkpoints.js'); run('$3');" >main.js
  quietly "$1" run main.js --plugin ../report.jar || exit
  for moment in saved later; do
    { grep "^$moment " out && grep -H '' "$moment"-*.report; } >"$moment" || exit
  done
)

check_checkpoints() {
  javac -cp 'breeze/lib/*' -d report "$files/Report.java"
  mkdir -p report/META-INF/services
  echo Report >report/META-INF/services/dev.mote.api.plugin.Format
  printf 'Plugin-Id: report\nPlugin-Version: 1.0.0\n' >manifest.txt
  jar --create --file report.jar --manifest manifest.txt -C report .
  cp "$files/checkpoints.js" "$files/species.xyz" .

  report "$released" released write
  report "$today" today read || broken 'its checkpoints do not load and run'
  agree 0 saved || broken 'its checkpoints load with other values'
  # A later version may round differently.
  agree 1e-9 later || broken 'its checkpoints go on to other results'
}

# A checkpoint of the command line also knows how much of each output file was written.
check_resuming() {
  set -- run sources/scripts/melt.js --set cells=3 --out melt.xyz --every 5 --log melt.csv --checkpoint melt.mote
  quietly "$released" "$@" --steps 10
  cp melt.xyz begun.xyz
  quietly "$today" "$@" --steps 20 --resume melt.mote || broken '--resume'
  head -c "$(wc -c <begun.xyz)" melt.xyz | cmp - begun.xyz || broken '--resume changes earlier frames'
  [ "$(grep -c Properties= melt.xyz)" = 5 ] || broken '--resume does not end with 5 frames'
  echo "the release's run resumes"
}

cd "$scratch" || exit
quietly mvn -B -q org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy -DoutputDirectory=. \
  "-Dartifact=com.github.siom79.japicmp:japicmp:$japicmp:jar:jar-with-dependencies"
quietly "$today" plugin new current

commits=$(cat "$files/commits.txt")
for commit in $commits; do
  echo "release $commit"
  mkdir "$scratch/$commit"
  cd "$scratch/$commit" || exit
  build_release
  check_api
  check_scripts
  check_plugins
  check_embedding
  check_checkpoints
  check_resuming
done
