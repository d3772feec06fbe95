# shellcheck shell=sh

# need PROGRAM PACKAGE: installs the Debian package, unless the program, or a file with that full path, is there.
need() {
  case $1 in
    /*) if [ -e "$1" ]; then return; fi ;;
    *) if command -v "$1" >/dev/null; then return; fi ;;
  esac
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$2" >/dev/null
}
