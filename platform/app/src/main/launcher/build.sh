# shellcheck shell=sh disable=SC2154 # The launcher sets $root and $jdk.
# Keeps a build for each state of the sources, in target/launcher/CHECKSUM. A finished build never
# changes, so neither an edit nor a Maven run disturbs a simulation that is under way.

builds=$root/target/launcher
launcher=$root/platform/app/src/main/launcher
# shellcheck source=platform/app/src/main/launcher/cache.sh
. "$launcher/cache.sh"

# Covers names and contents, and what the start-up cache is tied to: the JDK and the location.
checksum() (
  cd "$root" || exit
  set --
  for part in pom.xml docs/reference.md platform/*/pom.xml platform/*/src/main plugins/pom.xml plugins/*/pom.xml plugins/*/src/main; do
    if [ -e "$part" ]; then set -- "$@" "$part"; fi
  done
  {
    find "$@" "$jdk/release" -type f ! -name '.*' ! -name '*~' -exec cksum {} +
    pwd
  } | LC_ALL=C sort | cksum
)

# The lock is a symbolic link to its holder's process id and host, which one system call both makes
# and fills. MPI ranks on other hosts may share this folder, and their processes cannot be probed.
lock() {
  waiting=
  host=$(uname -n)
  until ln -s "$$@$host" "$builds/.lock" 2>/dev/null; do
    if holder=$(readlink "$builds/.lock"); then
      if [ "${holder#*@}" != "$host" ] || kill -0 "${holder%%@*}" 2>/dev/null; then
        [ -n "$waiting" ] ||
          echo "mote: waiting for the build in process $holder (if that is gone, delete $builds/.lock)" >&2
        waiting=yes
        sleep 1
      elif [ "$(readlink "$builds/.lock")" = "$holder" ]; then
        rm -f "$builds/.lock"
      fi
    elif [ ! -L "$builds/.lock" ]; then
      ln -s "$$@$host" "$builds/.lock" && break
      [ -L "$builds/.lock" ] || fail "cannot lock $builds"
    fi
  done
  trap 'rm -f "$builds/.lock"' EXIT
  trap 'exit 130' INT
  trap 'exit 143' TERM HUP
}

unlock() {
  trap - EXIT INT TERM HUP
  rm -f "$builds/.lock"
}

# Builds a copy of the sources, so that nothing is left over from a deleted file.
compile() {
  copy=$build/sources
  mkdir -p "$copy/docs"
  cp "$root/pom.xml" "$copy"
  cp "$root/docs/reference.md" "$copy/docs"
  for pom in "$root"/platform/*/pom.xml "$root"/plugins/pom.xml "$root"/plugins/*/pom.xml; do
    [ -f "$pom" ] || continue
    module=${pom#"$root"/}
    module=${module%/pom.xml}
    mkdir -p "$copy/$module/src"
    cp "$pom" "$copy/$module"
    if [ -d "$root/$module/src/main" ]; then cp -R "$root/$module/src/main" "$copy/$module/src"; fi
  done
  quick='-XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow'
  if ! (cd "$copy" && JAVA_HOME=$jdk MAVEN_OPTS="$quick ${MAVEN_OPTS:-}" \
    mvn -q -B -Dmaven.test.skip=true -Dquick package) </dev/null >"$build/log" 2>&1; then
    sed "s|/target/launcher/${build##*/}/sources/|/|g" "$build/log" >&2
    fail 'the build failed.'
  fi
  mv "$copy/platform/app/target/mote.jar" "$copy/platform/app/target/lib" \
    "$copy/platform/bench/target/mote-bench.jar" "$build"
  mkdir "$build/plugins"
  for jar in "$copy"/plugins/*/target/*.jar; do
    if [ -f "$jar" ]; then mv "$jar" "$build/plugins"; fi
  done
  rm -rf "$copy"
}

# Sets $build to a folder with mote.jar, lib/ and plugins/, and $cache to the one for mote.aot.
require_build() {
  sum=$(checksum)
  build=$builds/${sum%% *}
  cache=$build
  if [ -f "$build/ready" ]; then return; fi
  command -v mvn >/dev/null ||
    fail 'building needs Maven 3.8 or later: install the package "maven", or see https://maven.apache.org.'
  { mkdir -p "$builds" && [ -w "$builds" ]; } 2>/dev/null || fail "cannot build: $builds is not writable."
  lock
  if [ ! -f "$build/ready" ]; then
    echo 'mote: building (once for each change to the sources)' >&2
    rm -rf "$build"
    compile
    if [ "${MOTE_AOT:-on}" != off ]; then train; fi
    : >"$build/ready"
    keep_newest "$builds"
  fi
  unlock
}
