# TypeScript's checker, with mote.d.ts, takes the scenes and the reference's examples, and refuses wrong calls.
. .ci/install.sh
need npm npm
[ -x node_modules/.bin/tsc ] || npm ci --no-audit --no-fund
node_modules/.bin/tsc --project scripts/jsconfig.json

# The rest is checked as the reference tells users to: in a folder of its own, with copies of the two files.
. .ci/scratch.sh
cp scripts/jsconfig.json platform/app/src/main/dist/mote.d.ts .ci/types/wrong-calls.js "$scratch"
awk -v folder="$scratch" '
  /^```/ { file = $0 == "```js" ? folder "/reference-line-" NR ".js" : ""; next }
  file { print > file }
' docs/reference.md
node_modules/.bin/tsc --project "$scratch/jsconfig.json" --skipLibCheck false
