#!/usr/bin/env bash
# Compiles the sidedesk command with the system's compiler. Usage: compile-command.sh FILE VERSION [FLAG…]
set -euo pipefail
# Not _GNU_SOURCE, under which a new glibc binds functions that older ones lack.
flags=(-std=c11 -D_DEFAULT_SOURCE -O2 -Wall -Wextra -fstack-protector-strong -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2 "-DVERSION=\"$2\"")
[ "$(uname -s)" != Darwin ] || flags+=(-mmacosx-version-min=11.0)
cc "${flags[@]}" "${@:3}" -o "$1" "$(dirname "$0")"/../app/src/main/c/*.c
