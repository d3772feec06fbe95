# shellcheck shell=sh disable=SC2154 # The launcher sets $root and $jdk.
# Runs an unpacked archive. That may be read-only, so its start-up cache is in the user's cache folder.

launcher=$root/launcher
# shellcheck source=platform/app/src/main/launcher/cache.sh
. "$launcher/cache.sh"

# Sets $caches, to nothing if the user has no such folder.
find_caches() {
  case ${XDG_CACHE_HOME:-} in
    /*) caches=$XDG_CACHE_HOME ;;
    *)
      case ${HOME:-} in
        /*) if [ -d "$HOME/Library/Caches" ]; then caches=$HOME/Library/Caches; else caches=$HOME/.cache; fi ;;
        *) caches= ;;
      esac
      ;;
  esac
  caches=${caches:+$caches/mote/start-up}
}

# Covers what the cache is tied to: the JDK, and the place, size and date of each jar.
checksum() {
  {
    cksum "$jdk/release" "$root/mote.jar"
    LC_ALL=C TZ=UTC0 ls -ln "$root/mote.jar" "$root/lib"
  } | cksum
}

# Sets $build to a folder with mote.jar, lib/ and plugins/, and $cache to the one for mote.aot.
require_build() {
  build=$root
  cache=$root
  find_caches
  if [ -z "$caches" ]; then return; fi
  sum=$(checksum)
  cache=$caches/${sum%% *}
  if [ -f "$cache/mote.aot" ] || [ "${MOTE_AOT:-on}" = off ]; then return; fi

  # Whoever makes the folder fills it, and nobody waits. An attempt that failed is repeated after a day.
  if [ -n "$(find "$cache" -prune -mtime +0 2>/dev/null)" ]; then rm -rf "$cache" 2>/dev/null || :; fi
  { mkdir -p "$caches" && mkdir "$cache"; } 2>/dev/null || return 0
  if [ -t 2 ]; then echo 'mote: making a start-up cache (once)' >&2; fi
  trap 'rm -rf "$cache"; exit 130' INT
  trap 'rm -rf "$cache"; exit 143' TERM HUP
  train
  trap - INT TERM HUP
  keep_newest "$caches"
}
