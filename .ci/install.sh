# shellcheck shell=sh

# need PROGRAM PACKAGE: installs the Debian package, unless the program is there.
need() {
  if command -v "$1" >/dev/null; then return; fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$2" >/dev/null
}
