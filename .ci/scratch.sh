# shellcheck shell=sh
# Gives a check an empty folder, $scratch, which also holds mote's home and is deleted when the check ends.
scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
export MOTE_HOME="$scratch/home"
