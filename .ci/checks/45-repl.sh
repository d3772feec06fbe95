# The prompt through the launcher: from a pipe, and in a pseudo-terminal with the start-up cache.
. .ci/install.sh
need script bsdutils

count=$(printf ':step 10\nworld.count\n' | ./mote scripts/fountain.js)
[ "$count" = 20 ]

status=0
echo nope | ./mote 2>/dev/null || status=$?
[ $status = 1 ]

platform/bench/run prompt --repeats 1
