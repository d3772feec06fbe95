# Small heaps, other locales and closed pipes, each in a JVM of its own; then a short soak.
. .ci/install.sh
need locale-gen locales

mvn -B -q --no-transfer-progress -pl platform/app -am package -Dgroups=hard-use -Dslow.tags=none \
  '-Dtest=Hard*Test' -Dsurefire.failIfNoSpecifiedTests=false
platform/bench/soak --steps 20000
