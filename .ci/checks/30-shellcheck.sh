. .ci/install.sh
need shellcheck shellcheck
shellcheck --shell=sh --external-sources mote platform/bench/run platform/bench/validate platform/bench/soak platform/app/src/main/launcher/*.sh \
  .ci/run .ci/*.sh .ci/checks/*.sh
