# Every example and link in README.md and docs, through the launcher. See .ci/manual/README.md.
. .ci/install.sh
need node nodejs
need mpirun openmpi-bin
./mote --version
PATH=$JAVA_HOME/bin:$PATH node .ci/manual/check.mjs
