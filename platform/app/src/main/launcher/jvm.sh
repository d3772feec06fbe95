# shellcheck shell=sh
# Finds a JDK and starts it with mote's flags. Read by the launcher.

fail() {
  printf 'mote: %s\n' "$@" >&2
  exit 1
}

# Reads the version from the release file, since starting each JVM to ask would be slow.
is_jdk_25() {
  [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
  while IFS='=' read -r key value; do
    if [ "$key" = JAVA_VERSION ]; then
      value=${value#\"}
      [ "${value%%[!0-9]*}" -ge 25 ] 2>/dev/null
      return
    fi
  done <"$1/release"
  return 1
}

# Sets $jdk.
find_jdk() {
  advice='Install one (https://adoptium.net, or "sdk install java 25-tem"), and point JAVA_HOME at it.'
  if [ -n "${MOTE_JAVA_HOME:-}" ]; then
    jdk=$MOTE_JAVA_HOME
    is_jdk_25 "$jdk" || fail "MOTE_JAVA_HOME is $jdk, which is not a JDK 25 or later." "$advice"
    return
  fi
  on_path=$(readlink -f "$(command -v javac)" 2>/dev/null) || on_path=
  for jdk in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /usr/lib64/jvm/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
    if is_jdk_25 "$jdk"; then return; fi
  done
  fail 'found no JDK 25 or later.' "$advice"
}

# There is no --add-modules here: VectorModule.java says why.
exec_java() {
  # In the C locale Java would mangle every argument and file name that is not ASCII. It gets
  # that locale too if any variable names one that is not installed, of which `locale` complains.
  case $(locale charmap 2>&1) in
    *locale:* | ANSI_X3.4-1968 | US-ASCII) export LC_ALL=C.UTF-8 ;;
  esac
  collector=-XX:+UseParallelGC
  case ${MOTE_JAVA_OPTS:-} in
    *-XX:+Use*GC | *-XX:+Use*GC\ *) collector= ;;
  esac
  # Large scenes stream through many long arrays, and run about a tenth faster in huge pages.
  pages=
  if [ -d /sys/kernel/mm/transparent_hugepage ]; then pages=-XX:+UseTransparentHugePages; fi
  # Vector code is very slow until it is optimised, so it should not have to earn that the usual way.
  eager='-XX:CompileCommand=quiet'
  for code in 'kernel.codegen.VectorTwin*::*' 'core.space.Vector*::*'; do
    eager="$eager -XX:CompileCommand=CompileThresholdScaling,dev.mote.$code,0.05"
  done
  # MPI ranks on one machine divide its memory. Slurm gives a list such as 4(x2),3.
  sharers=${OMPI_COMM_WORLD_LOCAL_SIZE:-${MPI_LOCALNRANKS:-${SLURM_STEP_TASKS_PER_NODE:-1}}}
  sharers=${sharers%%[!0-9]*}
  case $sharers in '' | 0*) sharers=1 ;; esac
  heap=$((80 / sharers)).$((800 / sharers % 10))$((8000 / sharers % 10))
  # Truffle unpacks a native library into the user's cache, and warns if it cannot. mote runs without it.
  attach=-Dpolyglotimpl.AttachLibraryFailureAction=ignore
  set -f
  # shellcheck disable=SC2086 # The options are split into words on purpose.
  exec "$jdk/bin/java" --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow \
    -Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0 -Djava.awt.headless=true \
    $attach $collector $pages $eager "-XX:MaxRAMPercentage=$heap" -Xlog:disable ${MOTE_JAVA_OPTS:-} "$@"
}
