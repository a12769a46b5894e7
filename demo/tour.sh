#!/usr/bin/env bash
# The tour: an agent's calls, one after another, each with its reply. It uses a desk of its own.
set -euo pipefail
sidedesk=$1
demo=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
export SIDEDESK_INSTANCE=${SIDEDESK_INSTANCE:-demo} SIDEDESK_HOME=$scratch/home SIDEDESK_KEEP_EXPANDED=1
unset CLAUDE_PROJECT_DIR
"$sidedesk" serve stop >/dev/null
trap '"$sidedesk" serve stop >/dev/null; rm -rf "$scratch"' EXIT

# A copy of the shop with a bug in it, and a comment on that bug which was recorded beforehand.
mkdir "$scratch/plant-shop"
cd "$scratch/plant-shop"
cp "$demo"/*.{html,css,js} .
sed 's/cart.delete(/cart.remove(/' "$demo/shop.js" >shop.js
SIDEDESK_NO_WINDOW=1 "$sidedesk" term true >/dev/null
"$sidedesk" serve stop >/dev/null
cp "$demo/comments.json" "$SIDEDESK_HOME"/owners/plant-shop-*/

window=
if "$sidedesk" >/dev/null 2>&1; then window=yes; else echo "There is no display, so the tour runs headless."; fi

# Shows a call and its reply. The second argument is the exit code to expect.
call() {
  local code=0
  printf "\n\$ sidedesk window '%s'\n" "$1"
  "$sidedesk" window "$1" || code=$?
  [ "$code" = "${2:-0}" ] || exit 1
  [ -z "$window" ] || sleep 1.5
}
say() { printf '\n# %s\n' "$1"; }

say "The person has commented on a bug. It comes with the agent's first reply."
call '{"action":"open","url":"shop.html","snapshot":"none"}'
say "The agent replays their steps, and sees it."
call '{"action":"flow","run":"c1"}' 1
say "It edits shop.js, and waits until the page runs the edit."
cp "$demo/shop.js" shop.js
call '{"action":"interact","tab":"w1","wait_edit":"shop.js","snapshot":"none"}'
call '{"action":"flow","run":"c1"}'
say "It keeps the steps as a flow."
call '{"action":"flow","save":"remove-from-cart","tab":"w3"}'
call '{"action":"flow","run":"remove-from-cart"}'
say "One call says whether the work is done, and the agent answers."
call '{"action":"verify"}'
call '{"action":"comments","id":"c1","reply":"Remove works now.","resolve":true}'
say "Any action's whole effect is one small reply, in a page or a terminal."
call '{"action":"interact","tab":"w1","click":"button \"Add Monstera\"","wait_for":"1 item"}'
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
