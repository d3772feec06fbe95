# A fresh clone of the last commit, with the default Java and an empty Maven cache. Maven's settings,
# and so its mirrors, are the machine's own.
unset JAVA_HOME
root=$PWD
. .ci/scratch.sh
git clone -q "file://$root" "$scratch/a clone"
mkdir "$scratch/work"
cd "$scratch/work" || exit
export MAVEN_OPTS="${MAVEN_OPTS:-} -Dmaven.repo.local=$scratch/cache"

sh "$root/.ci/first-use.sh" "$scratch/a clone/mote" "$scratch/a clone/scripts"

# The build filled the empty cache, and took nothing that only archives and Javadoc need.
[ -d "$scratch/cache/org/graalvm" ]
[ ! -d "$scratch/cache/org/apache/maven/plugins/maven-javadoc-plugin" ]
[ ! -d "$scratch/cache/org/codehaus/mojo/license-maven-plugin" ]
