#!/usr/bin/env bash
# Makes an image's ahead-of-time caches, by recording a short use of each of its four processes.
set -euo pipefail
image=$1
command=$image/bin/sidedesk
scratch=$(mktemp -d)
export SIDEDESK_INSTANCE=train-$$ SIDEDESK_HOME=$scratch SIDEDESK_HEADLESS=1
unset CLAUDE_PROJECT_DIR SIDEDESK_NO_WINDOW SIDEDESK_PERMISSIONS
cd "$(dirname "$0")/.."
# A real server, so that the network's classes are in the cache too.
"$JAVA_HOME/bin/jwebserver" -b 127.0.0.1 -p 0 -d "$PWD/demo" >"$scratch/site" 2>&1 &
site=$!
trap 'kill $site 2>/dev/null || true; "$command" serve stop >/dev/null 2>&1; rm -rf "$scratch" "$image"/lib/*.aot.conf' EXIT

_SIDEDESK_TRAIN='desk keeper' "$command" serve --detached >/dev/null 2>&1 &
desk=$!
for _ in $(seq 200); do if "$command" serve status >/dev/null 2>&1; then break; fi; sleep 0.1; done
{
  "$command" open demo/shop.html
  "$command" click w1 'link "Plants"'
  "$command" shot w1
  "$command" window '{"action":"interact","tab":"w1","url":"demo/signin.html","steps":[{"into":"textbox \"Email\"","type":"a@example.com","keys":["Tab"],"script":"1","read":true}]}'
  "$command" open "$(grep -o -m1 'http://[0-9.:]*' "$scratch/site")/shop.html" --engine webview || true
  "$command" open localhost:49151 --engine webview || true
  if "$command" open "$(grep -o -m1 'http://[0-9.:]*' "$scratch/site")/shop.html" --engine chromium --as other; then
    "$command" click w1 'button "Add Aloe"' --as other
    "$command" shot w1 --as other
  fi
  "$command" term 'bash --norc'
  "$command" run t1 'seq 20000'
  "$command" window '{"action":"show","tab":"w1"}'
  printf '%s\n' '{"id":1,"method":"initialize","params":{}}' '{"id":2,"method":"tools/list"}' \
    '{"id":3,"method":"tools/call","params":{"name":"open","arguments":{"url":"demo/shop.html"}}}' | _SIDEDESK_TRAIN=mcp "$command" mcp
  _SIDEDESK_TRAIN=client "$image/libexec/launcher" tabs
  "$command" serve stop
} >/dev/null 2>&1
wait "$desk" || true

assembling=()
for recording in "$image"/lib/*.aot.conf; do
  role=${recording##*/}
  _SIDEDESK_ASSEMBLE=${role%%-*} "$command" >/dev/null &
  assembling+=($!)
done
wait "${assembling[@]}"
