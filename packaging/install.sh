#!/bin/sh
# Installs Flinch for this user alone: the program, its cascades and source, its entry in the desktop's menu, and its icon.
#
#   ./install.sh            install, or replace an older version
#   ./install.sh --remove   take those away again; settings and progress stay
set -eu
here=$(dirname "$0")
data=${XDG_DATA_HOME:-$HOME/.local/share}
program=$HOME/.local/bin/flinch
cascades=$HOME/.local/share/flinch/cascades # The program looks for them relative to itself.
source=$HOME/.local/share/flinch/source
entry=$data/applications/flinch.desktop

fail() {
	echo "install.sh: $*" >&2
	exit 1
}

# Started from a menu, a program that lacks a library fails without a word. So that is found out now.
check_libraries() {
	trouble=$("$here/flinch" version 2>&1) && return
	missing=$(ldd "$here/flinch" 2>/dev/null | awk '$3 == "not" { printf " %s", $1 }')
	case $missing in
	*opencv*) fail "this build needs$missing: install them as README.txt says, or take the nocv archive" ;;
	?*) fail "this build needs$missing: install them as README.txt says" ;;
	*) fail "the program does not start here: $trouble" ;;
	esac
}

install_all() {
	mkdir -p "${program%/*}" "${entry%/*}" "$data/icons"
	install -m 755 "$here/flinch" "$program"
	rm -rf "$cascades" "$source"
	mkdir -p "${cascades%/*}"
	cp -R "$here/cascades" "$cascades"
	[ ! -d "$here/source" ] || cp -R "$here/source" "$source"
	cp -R "$here/icons/hicolor" "$data/icons"
	# The menu's PATH may lack the folder, so the entry has the whole path, escaped by its format's rules.
	quoted=$(printf '%s\n' "$program" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
	{
		grep -v '^Exec=' "$here/flinch.desktop"
		printf 'Exec="%s"\n' "$quoted"
	} >"$entry"
	echo "Installed $program. Flinch is in the menu, under Games."
}

case ${1:-} in
'')
	check_libraries
	install_all
	;;
--remove)
	rm -f "$program" "$entry" "$data"/icons/hicolor/*/apps/flinch.png
	rm -rf "$cascades" "$source"
	echo "Removed Flinch. Its settings and progress are kept."
	;;
*)
	echo "usage: $0 [--remove]" >&2
	exit 2
	;;
esac
