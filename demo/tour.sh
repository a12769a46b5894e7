#!/usr/bin/env bash
# The tour: an agent's calls, one after another, each with its reply. It uses a desk of its own.
set -euo pipefail
sidedesk=$1
cd "$(dirname "$0")/.."
export SIDEDESK_INSTANCE=${SIDEDESK_INSTANCE:-demo} SIDEDESK_KEEP_EXPANDED=1
unset CLAUDE_PROJECT_DIR
"$sidedesk" serve stop >/dev/null
trap '"$sidedesk" serve stop >/dev/null' EXIT

window=
if "$sidedesk" >/dev/null 2>&1; then window=yes; else echo "There is no display, so the tour runs headless."; fi

reply=
call() {
  printf "\n\$ sidedesk window '%s'\n" "$1"
  reply=$("$sidedesk" window "$1") || { echo "$reply"; exit 1; }
  echo "$reply"
  [ -z "$window" ] || sleep 1.2
}

call '{"action":"open","kind":"browser","url":"demo/shop.html"}'
ref=$(sed -n 's/^ *\(e[0-9]*\) button "Add .*/\1/p' <<<"$reply" | head -1)
call '{"action":"interact","tab":"w1","click":"'"$ref"'","wait_for":"1 item"}'
call '{"action":"screenshot","tab":"w1"}'
if command -v python3 >/dev/null; then
  call '{"action":"open","kind":"terminal","command":"python3 -q","wait_for":">>>"}'
  sum='{"action":"interact","tab":"t1","input":"sum(range(101))\n","wait_for":"5050"}'
else
  call '{"action":"open","kind":"terminal"}'
  # shellcheck disable=SC2016 # The dollar sign is for awk.
  sum='{"action":"interact","tab":"t1","run":"seq 100 | awk \"{ s += \\$1 } END { print s }\""}'
fi
[ -z "$window" ] || call '{"action":"show","tab":"t1"}'
call "$sum"
if [ -n "$window" ] && [ -t 0 ]; then read -rp $'\nThe tabs are yours to try. Press Enter here to end the tour. ' _; fi
printf '\nThat is the tour. The command is %s\n' "$sidedesk"
