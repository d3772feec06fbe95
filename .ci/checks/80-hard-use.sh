# Small heaps, other locales, closed pipes, extreme scenes and random calls; then a short soak.
. .ci/install.sh
need locale-gen locales

mvn -B -q --no-transfer-progress -pl platform/app -am package -Dgroups=hard-use -Dslow.tags=none \
  '-Dtest=Hard*Test,ExtremeScenesTest,RandomCallsTest' -Dsurefire.failIfNoSpecifiedTests=false
platform/bench/soak --steps 20000
