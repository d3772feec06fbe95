# awk -v tolerance=T -f compare.awk RELEASE TODAY, where each line is a key, a tab and a value.
# Today must have all of the release's keys, and may have more. With a tolerance of 0 the texts must be equal.
BEGIN { FS = "\t"; number = "^-?[0-9.]+([eE][-+]?[0-9]+)?$" }
FILENAME == ARGV[1] { keys[++count] = $1; released[$1] = $2; next }
{ today[$1] = $2 }

function abs(x) { return x < 0 ? -x : x }
function agree(a, b) {
  return a "" == b "" || (tolerance > 0 && a ~ number && b ~ number && abs(a - b) <= tolerance * (1 + abs(a)))
}

END {
  for (i = 1; i <= count; i++) {
    key = keys[i]
    found = key in today ? today[key] : "(missing)"
    if (!agree(released[key], found) && ++wrong <= 12) print key ": the release has " released[key] ", and today has " found
  }
  print ARGV[2] ": " count - wrong " of " count + 0 " values agree"
  exit wrong || !count
}
