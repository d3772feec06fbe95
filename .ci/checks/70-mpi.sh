# Real ranks on this machine, under both MPIs.
. .ci/install.sh
need mpirun.openmpi openmpi-bin
need mpirun.mpich mpich

test_under() {
  mvn -B -q --no-transfer-progress -pl platform/app -am package -Dquick "-Dmote.mpirun=$1" "-Dtest=$2" \
    -Dsurefire.failIfNoSpecifiedTests=false
}

# The other tests of MPI choose their own launchers, and 10-maven may have had to skip them.
test_under mpirun.openmpi '*Mpi*Test'
test_under mpirun.mpich MpiRunTest
