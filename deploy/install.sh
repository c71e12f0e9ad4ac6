#!/bin/bash
# Sets up a Yams server on Debian, or upgrades it: see docs/server.md.
#
# A release is one folder, with its libraries, its pocket edition and its settings. It is built
# while the last one runs. `activate` then switches to it, and back again if it does not answer.
set -euo pipefail
umask 022
PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin

SOURCE=$(realpath "$(dirname "$0")/..")
CURRENT=/opt/yams
RELEASES=/opt/yams-releases
DATA=/var/lib/yams
BACKUPS=/var/backups/yams
SETTINGS=/etc/default/yams
UNITS=/etc/systemd/system
CADDYFILE=/etc/caddy/Caddyfile
IMPORT="import yams.caddy"
PORT=8501

# The first argument is in English, and the second in French.
say() {
  if [[ ${LC_ALL:-${LC_MESSAGES:-${LANG:-}}} == fr* ]]; then shift; fi
  printf '%s\n' "$1"
}

fail() {
  say "$@" >&2
  exit 1
}

usage() {
  say "Usage: bash deploy/install.sh DOMAIN [--run-by TEXT] [--proxy caddy|own] [--new-domain]

  DOMAIN         the server's name, such as yams.example.org
  --run-by TEXT  who runs the server and how to reach them, for parents
  --proxy own    leave Caddy alone: your own proxy passes HTTPS on to 127.0.0.1:$PORT
  --new-domain   change the domain, although printed cards carry the old one

Run it again to upgrade. It remembers what you leave out." \
    "Usage : bash deploy/install.sh DOMAINE [--run-by TEXTE] [--proxy caddy|own] [--new-domain]

  DOMAINE         le nom du serveur, par exemple yams.example.org
  --run-by TEXTE  qui gère le serveur et comment le joindre, pour les parents
  --proxy own     ne pas toucher à Caddy : votre proxy transmet HTTPS à 127.0.0.1:$PORT
  --new-domain    changer de domaine, bien que les cartes imprimées portent l’ancien

Relancez-le pour mettre à jour. Il se souvient de ce que vous omettez."
}

misused() {
  say "$@" >&2
  usage >&2
  exit 2
}

read_arguments() {
  YAMS_DOMAIN="" YAMS_RUN_BY="" YAMS_PROXY=caddy
  # shellcheck source=/dev/null
  if [[ -r $SETTINGS ]]; then source "$SETTINGS"; fi
  last_domain=$YAMS_DOMAIN may_move=""
  local named="" label='[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?'
  while (($#)); do
    case $1 in
      -h | --help) usage && exit ;;
      --run-by=* | --proxy=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
      --run-by | --proxy)
        [[ $# -gt 1 && $2 != --* ]] || misused "$1 needs a value." "Il manque la valeur de $1."
        if [[ $1 == --proxy ]]; then YAMS_PROXY=$2; else YAMS_RUN_BY=$2; fi
        shift
        ;;
      --new-domain) may_move=yes ;;
      -*) misused "Unknown option: $1" "Option inconnue : $1" ;;
      *)
        [[ ! $named ]] || misused "One word too many: $1. Put a text with spaces in quotes." \
          "Un mot de trop : $1. Mettez entre guillemets un texte qui a des espaces."
        named=yes YAMS_DOMAIN=${1,,}
        ;;
    esac
    shift
  done
  [[ $YAMS_DOMAIN ]] || misused "The domain is missing." "Il manque le domaine."
  # In another locale, a range of letters would take accents too.
  (LC_ALL=C && [[ $YAMS_DOMAIN =~ ^($label\.)+$label$ && ${YAMS_DOMAIN##*.} == [a-z]* ]]) ||
    misused "$YAMS_DOMAIN is not a domain name. Give it with no https://, port, path or accent." \
      "$YAMS_DOMAIN n’est pas un nom de domaine. Donnez-le sans https://, port, chemin ni accent."
  [[ $YAMS_PROXY == caddy || $YAMS_PROXY == own ]] ||
    misused "--proxy is caddy or own." "--proxy vaut caddy ou own."
  [[ ${#YAMS_RUN_BY} -le 300 && $YAMS_RUN_BY != *[[:cntrl:]]* ]] ||
    misused "--run-by is one line of at most 300 characters." \
      "--run-by tient sur une ligne de 300 caractères au plus."
}

has_spaces() { compgen -G "$DATA/spaces/*" >/dev/null; }

is_listened_on() { (: <"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

imports_yams() { grep -qsxF "$IMPORT" "$CADDYFILE"; }

is_debians_caddyfile() {
  [[ ! -s $CADDYFILE ]] || dpkg-query -W -f '${Conffiles}' caddy 2>/dev/null |
    grep -qF "$CADDYFILE $(md5sum <"$CADDYFILE" | cut -c-32)"
}

# Nothing has been changed yet when one of these refuses.
check_machine() {
  [[ $EUID == 0 ]] || fail "Run this as root." "Lancez cette commande en tant que root."
  [[ -d /run/systemd/system && -x /usr/bin/apt-get ]] ||
    fail "This needs Debian 12 or later, running systemd." "Il faut Debian 12 ou plus, avec systemd."
  [[ -f $SOURCE/pyproject.toml ]] || fail "Run this from the source folder of Yams." \
    "Lancez cette commande depuis le dossier des sources de Yams."
  exec 9>/run/yams-install.lock
  flock -n 9 || fail "Another installation is under way." "Une autre installation est en cours."
  if [[ -e $DATA/format.json || (! -L $CURRENT && (-e $CURRENT || -e $UNITS/yams.service)) ]]; then
    fail "This machine has a one-folder Yams ($CURRENT, $DATA). Nothing was changed.
To upgrade it or to move its class, see \"From a one-folder server\" in docs/server.md." \
      "Cette machine a déjà un Yams à un seul dossier ($CURRENT, $DATA). Rien n’a été changé.
Pour le mettre à jour ou déplacer sa classe : « From a one-folder server », dans docs/server.md."
  fi
  if [[ $last_domain && $last_domain != "$YAMS_DOMAIN" && ! $may_move ]] && has_spaces; then
    fail "This server is $last_domain. Under another name, its cards stop working, and devices
cannot send the answers that wait on them. Add --new-domain to change it all the same." \
      "Ce serveur est $last_domain. Sous un autre nom, ses cartes ne marchent plus, et les appareils
ne peuvent plus envoyer leurs réponses en attente. Ajoutez --new-domain pour le changer quand même."
  fi
  if [[ ! -L $CURRENT ]] && is_listened_on $PORT; then
    fail "Another program has port $PORT." "Un autre programme occupe le port $PORT."
  fi
  if [[ $YAMS_PROXY == caddy ]]; then check_caddy; fi
}

check_caddy() {
  if ! imports_yams && ! is_debians_caddyfile; then
    fail "$CADDYFILE has settings of your own. Nothing was changed. To serve Yams beside
them, make \"$IMPORT\" its first line and run this again. Or add --proxy own." \
      "$CADDYFILE contient vos propres réglages. Rien n’a été changé. Pour y ajouter Yams,
mettez « $IMPORT » en première ligne, puis relancez. Ou ajoutez --proxy own."
  fi
  if ! systemctl -q is-active caddy && { is_listened_on 80 || is_listened_on 443; }; then
    fail "Another web server has port 80 or 443. Stop it, or add --proxy own." \
      "Un autre serveur web occupe le port 80 ou 443. Arrêtez-le, ou ajoutez --proxy own."
  fi
}

install_packages() {
  say "Installing Debian's packages…" "Installation des paquets Debian…"
  # Node.js builds the pocket edition, and the font prints names in other alphabets.
  local packages=(ca-certificates curl fonts-dejavu-core nodejs npm python3-venv)
  if [[ $YAMS_PROXY == caddy ]]; then packages+=(caddy); fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends --no-upgrade \
    -o DPkg::Lock::Timeout=300 -o Dpkg::Options::=--force-confold "${packages[@]}" >/dev/null
  id yams &>/dev/null || useradd --system --user-group --home-dir /nonexistent -s /bin/false yams
  install -d -o yams -g yams -m 700 $DATA $BACKUPS
}

build() {
  say "Building Yams and its pocket edition…" "Construction de Yams et de l’édition de poche…"
  mkdir -p $RELEASES
  release=$(mktemp -d "$RELEASES/$(date +%F)-XXXX")
  chmod 755 "$release"
  /usr/bin/python3 -m venv "$release"
  "$release/bin/pip" install --quiet --disable-pip-version-check "$SOURCE"
  "$release/bin/yams" site -o "$release/site" >/dev/null
  cp -r "$SOURCE/deploy" "$release/"
  sed -e '/^#/d' -e "s/{\$YAMS_SITE:[^}]*}/$YAMS_DOMAIN/" -e "s/{\$YAMS_PORT:[^}]*}/$PORT/" \
    -e "s/{\$YAMS_PATH:[^}]*}//g" "$SOURCE/deploy/Caddyfile" >"$release/yams.caddy"
  # Both systemd and the shell read this file, and these escapes mean the same to them.
  for name in YAMS_DOMAIN YAMS_RUN_BY YAMS_PROXY; do
    # shellcheck disable=SC2001
    printf '%s="%s"\n' $name "$(LC_ALL=C sed 's/["\\$`]/\\&/g' <<<"${!name}")"
  done >"$release/settings"
  chmod -R go+rX,go-w "$release"
  sync -f "$release"
}

activate() {
  ln -sfn "$1" $CURRENT.new
  mv -T $CURRENT.new $CURRENT
  install -m 644 "$1/settings" $SETTINGS
  install -m 644 -t $UNITS "$1"/deploy/yams{.service,-backup.service,-backup.timer}
  install -m 644 -D -t $UNITS/yams.service.d "$1/deploy/spaces.conf"
  install -m 755 "$1/deploy/yams.sh" /usr/local/bin/yams
  systemctl daemon-reload
  systemctl -q enable yams
  systemctl restart yams
  systemctl -q enable --now yams-backup.timer
  if ! answers "http://127.0.0.1:$PORT/health"; then
    journalctl -u yams -n 20 --no-pager >&2
    return 1
  fi
  if grep -qxF 'YAMS_PROXY="caddy"' $SETTINGS; then
    install -m 644 "$1/yams.caddy" /etc/caddy/
    imports_yams || echo "$IMPORT" >$CADDYFILE
    systemctl -q enable caddy
    if ! systemctl reload-or-restart caddy; then
      journalctl -u caddy -n 5 --no-pager >&2
      return 1
    fi
  fi
}

answers() {
  local deadline=$((SECONDS + 60))
  until curl --silent --fail --noproxy '*' --max-time 5 --output /dev/null "$@"; do
    systemctl -q is-active yams && ((SECONDS < deadline)) || return 1
    sleep 1
  done
}

# This runs on any failure, and when the command is interrupted.
undo() {
  trap '' HUP INT TERM PIPE
  set +e
  if [[ $last_release && $(readlink $CURRENT) != "$last_release" ]]; then
    activate "$last_release"
  elif [[ ! $last_release && -L $CURRENT ]]; then
    systemctl -q disable --now yams yams-backup.timer
    rm -f $CURRENT $UNITS/yams{.service,.service.d/spaces.conf,-backup.*} /usr/local/bin/yams
    # A file that Caddy refuses would stop its other sites at the next start.
    if imports_yams; then : >/etc/caddy/yams.caddy; fi
  fi
  if [[ $release ]]; then rm -rf "$release"; fi
  if [[ $last_release ]] && systemctl -q is-active yams; then
    fail "The upgrade failed, for the reason above. The last release is running." \
      "La mise à jour a échoué, pour la raison ci-dessus. La version précédente tourne."
  fi
  fail "The installation failed, for the reason above. Mend that, and run this again." \
    "L’installation a échoué, pour la raison ci-dessus. Corrigez cela, puis relancez."
}

report() {
  local url=https://$YAMS_DOMAIN
  if [[ $YAMS_PROXY == own ]]; then
    say "Yams waits on 127.0.0.1:$PORT for your proxy to serve $url" \
      "Yams attend sur 127.0.0.1:$PORT que votre proxy serve $url"
  # Any certificate will do: Caddy has none until it gets one, or makes one for a local name.
  elif answers --insecure --resolve "$YAMS_DOMAIN:443:127.0.0.1" "$url/health"; then
    say "Yams is running at $url" "Yams tourne à l’adresse $url"
  else
    say "Yams is running, but Caddy has no certificate yet, and keeps trying. $YAMS_DOMAIN must
lead to this machine, with ports 80 and 443 open. See: journalctl -u caddy" \
      "Yams tourne, mais Caddy n’a pas encore de certificat, et réessaie. $YAMS_DOMAIN doit
mener à cette machine, ports 80 et 443 ouverts. Voir : journalctl -u caddy"
  fi
  [[ $YAMS_RUN_BY ]] ||
    say "Parents are not told who runs this server. To say so, run this again with --run-by." \
      "Les parents ne savent pas qui gère ce serveur. Pour le dire, relancez avec --run-by."
  if ! has_spaces; then
    say "The first teacher's invitation (\"yams space invite\" makes more):" \
      "La première invitation (« yams space invite » en crée d’autres) :"
    /usr/local/bin/yams space invite
  fi
}

read_arguments "$@"
check_machine
cd /
release="" last_release=$(readlink -e $CURRENT || true)
trap undo EXIT
install_packages
build
if [[ $last_release ]] && has_spaces && ! systemctl start yams-backup; then
  say "The backup before the upgrade is not whole. See: journalctl -u yams-backup" \
    "La sauvegarde d’avant la mise à jour est incomplète. Voir : journalctl -u yams-backup" >&2
fi
say "Starting Yams…" "Démarrage de Yams…"
activate "$release"
trap - EXIT
find $RELEASES -mindepth 1 -maxdepth 1 ! -path "$release" -exec rm -rf {} +
report
