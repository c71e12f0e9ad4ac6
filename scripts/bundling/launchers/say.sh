here="$(dirname "$(readlink -f "$0")")"
python="$here/python/@PYTHON@"

say() {
  case "$1:${2:-${LC_ALL:-${LC_MESSAGES:-$LANG}}}" in
@SAYINGS@
    *) say "$1" en ;;
  esac
}

# A file manager gives a script no window to speak in.
open_window() {
  if [ -t 1 ] || [ -z "$DISPLAY$WAYLAND_DISPLAY" ]; then return; fi
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xterm -e"; do
    if command -v "${terminal% *}" >/dev/null; then exec $terminal sh "$0"; fi
  done
}

leave() {
  if [ -t 0 ]; then say close && read -r _; fi
  exit "$1"
}

if [ $# -eq 0 ]; then open_window; fi
if [ ! -f "$python" ]; then say unpack && leave 1; fi
# Some programs unpack a ZIP without its permissions.
[ -x "$python" ] || chmod +x "$python"
if [ -f "$here/python/sweep.py" ]; then "$python" -B "$here/python/sweep.py"; fi
