#!/bin/bash
# `yams` on a server. It runs as the service's user, so that it leaves no file that the service
# cannot write, and it tells `yams space` where the spaces are.
set -eu
if [[ $EUID != 0 ]]; then
  exec sudo "$0" "$@"
fi
# shellcheck source=/dev/null
source /etc/default/yams
if [[ ${1-} == space && ${2-} == invite ]]; then
  set -- "${@:1:2}" --public-url "https://$YAMS_DOMAIN" "${@:3}"
fi
if [[ ${1-} == space && ${2-} == [a-z]* ]]; then
  set -- "${@:1:2}" --spaces /var/lib/yams "${@:3}"
fi
umask 077
# With no --data, a command then finds the server's root, and asks for the folder of one space.
export XDG_DATA_HOME=/var/lib
exec /usr/sbin/runuser -u yams -- /opt/yams/bin/yams "$@"
