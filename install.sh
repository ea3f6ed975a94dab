#!/bin/sh
# Turns a fresh Raspberry Pi OS into a table that boots into a game, with its console.
set -eu
umask 022

prefix=/opt/tactiboard
command=/usr/local/bin/tactiboard
unit=/etc/systemd/system/tactiboard.service
source=$(cd "$(dirname "$0")" && pwd)

usage() {
  cat <<END
Usage: sudo ./install.sh [--board hall|reed|reader] [--size 6|8|10] [--user NAME]
                         [--braille] [--display DEVICE]...
       sudo ./install.sh --undo

Installs this copy of tactiboard in $prefix, and starts the table at every boot.
--braille adds BRLTTY, for a braille display. With several, give each of them in order,
as in --display usb:serialNumber=NUMBER.
Run it again to upgrade. --undo removes it, and keeps the games and settings.
END
}

fail() {
  echo "install.sh: $1" >&2
  exit "${2:-1}"
}

# Where systemd is not running, as in an image that is being made, only the files are written.
configure() {
  program=$1
  shift
  [ -d /run/systemd/system ] || set -- "$@" --root /
  "$program" install "$@"
}

# An upgrade keeps the table's user and folder, and so its games, no matter who runs it.
read_earlier_choices() {
  user='' home=''
  [ -f "$unit" ] || return 0
  user=$(sed -n 's/^User=//p' "$unit")
  home=$(sed -n 's/%%/%/g; s/^Environment="TACTIBOARD_HOME=\(.*\)"$/\1/p' "$unit")
}

# Mistakes are caught here, before minutes of downloading.
read_options() {
  user=${user:-${SUDO_USER:-root}}
  board='' size='' braille='' displays=''
  while [ $# -gt 0 ]; do
    case $1 in
      -h | --help) usage && exit ;;
      --braille) braille=yes && shift && continue ;;
      --board | --size | --user | --display) [ $# -gt 1 ] || fail "$1 needs a value" 2 ;;
      --undo) fail "--undo goes with no other option" 2 ;;
      *) fail "there is no option $1 here; see ./install.sh --help" 2 ;;
    esac
    case $1=$2 in
      --board=hall | --board=reed | --board=reader) board=$2 ;;
      --size=6 | --size=8 | --size=10) size=$2 ;;
      --user=*) user=$2 ;;
      --display=*[!A-Za-z0-9_.:=+/-]*) fail "$1 cannot be $2; see ./install.sh --help" 2 ;;
      --display=?*:?*) braille=yes displays="$displays --display $2" ;;
      *) fail "$1 cannot be $2; see ./install.sh --help" 2 ;;
    esac
    shift 2
  done
  [ "$size" != 10 ] || [ "$board" = reader ] || fail "only a reader has size 10" 2
  [ "$board $size" != "reed 8" ] || fail "a reed board has size 6" 2
}

undo() {
  [ -x "$command" ] || fail "nothing to undo: there is no $command"
  configure "$command" --undo
  rm -rf "$prefix" "$command"
  echo "Removed $prefix. The system's packages and the user's groups stay as they are."
}

# A new Pi may be busy with updates of its own. apt can wait for only one of its three locks.
patient_apt() {
  tries=120
  until said=$(LC_ALL=C DEBIAN_FRONTEND=noninteractive apt-get -y -qq "$@" 2>&1 >/dev/null); do
    case $tries:$said in
      120:*"Could not get lock"*) echo "Waiting for another program that is installing packages" ;;
      [1-9]*:*"Could not get lock"*) ;;
      *) fail "the system's packages could not be installed; check the network, and run this again
$said" ;;
    esac
    tries=$((tries - 1))
    sleep 5
  done
}

python_is_at_least() {
  /usr/bin/python3 -c "import sys; sys.exit(sys.version_info < (3, $1))"
}

install_packages() {
  patient_apt update
  packages="python3-venv espeak-ng alsa-utils polkitd python3-evdev"
  [ -z "$braille" ] || packages="$packages brltty python3-brlapi python3-louis"
  # For the table's own Wi-Fi. Adding NetworkManager itself could take a computer off its network.
  if command -v nmcli >/dev/null; then packages="$packages dnsmasq-base iw wpasupplicant"; fi
  # Raspberry Pi OS has this package, and plain Debian does not.
  if apt-get install --simulate python3-lgpio >/dev/null 2>&1; then
    packages="$packages python3-lgpio"
  fi
  # Chess does without it, but its level 3 is then far weaker.
  if apt-get install --simulate stockfish >/dev/null 2>&1; then packages="$packages stockfish"; fi
  # shellcheck disable=SC2086
  patient_apt install --no-install-recommends $packages
}

# Only a board on the Pi's own pins needs lgpio. PyPI has it ready built up to Python 3.12.
choose_extras() {
  extras=chess,web,pico,room,keypads
  case $packages in *python3-lgpio*) return ;; esac
  if python_is_at_least 13; then
    echo "This system has no lgpio. A board on USB works; one on a Pi's pins needs Raspberry Pi OS."
  else
    extras=$extras,lgpio
  fi
}

# Debian lets only root read the key that BRLTTY asks its clients for.
share_braille_key() {
  groupadd --force --system brlapi
  chgrp brlapi /etc/brlapi.key
}

# Each version has a folder of its own, so an upgrade that fails leaves the old one playing.
install_program() {
  mkdir -p "$prefix"
  version=$(mktemp -d "$prefix/$(date +%Y-%m-%d)-XXXX")
  trap 'rm -rf "$version"; echo "install.sh: stopped; any earlier version is still there" >&2' EXIT
  trap 'exit 1' HUP INT TERM
  chmod 755 "$version"
  /usr/bin/python3 -m venv --system-site-packages "$version"
  (cd "$source" && "$version/bin/pip" install --quiet --no-cache-dir ".[$extras]")
  configure "$version/bin/tactiboard" --check "$@"
  trap - EXIT
}

read_earlier_choices
[ "$*" = --undo ] || read_options "$@"
[ "$(id -u)" = 0 ] || fail "it needs root; run: sudo $0 $*"
if [ "$*" = --undo ]; then
  undo
  exit
fi
command -v apt-get >/dev/null || fail "it needs Raspberry Pi OS, or another Debian"
[ -f "$source/pyproject.toml" ] || fail "it must stay in tactiboard's folder"
id -u -- "$user" >/dev/null 2>&1 || fail "this computer has no user $user" 2
[ "$(id -u -- "$user")" != 0 ] || fail "the table must not run as root; name a user with --user" 2

echo "1 of 3: the system's packages"
install_packages
python_is_at_least 11 ||
  fail "it needs Python 3.11, which came with Raspberry Pi OS Bookworm; write a newer card"
choose_extras
echo "2 of 3: tactiboard, which takes a few minutes on a Pi"
# shellcheck disable=SC2086
set -- --web --port 80 --user "$user" ${home:+--home "$home"} \
  ${board:+--board "$board"} ${size:+--size "$size"} $displays
install_program "$@"
echo "3 of 3: the service"
[ -z "$braille" ] || share_braille_key
# So that the user can run the doctor.
for group in gpio spi i2c audio dialout video brlapi input; do
  if getent group "$group" >/dev/null; then usermod -aG "$group" "$user"; fi
done
ln -sfn "$version/bin/tactiboard" "$command"
configure "$command" "$@"
find "$prefix" -mindepth 1 -maxdepth 1 ! -path "$version" -exec rm -rf {} +
echo "To run the table from a phone on this network, open http://tactiboard.local"
