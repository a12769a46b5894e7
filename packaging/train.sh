#!/usr/bin/env bash
# Makes an image's ahead-of-time caches, by recording a short use of the client and of the desk.
set -euo pipefail
image=$1
command=$image/bin/sidedesk
scratch=$(mktemp -d)
export SIDEDESK_INSTANCE=train-$$ SIDEDESK_HOME=$scratch SIDEDESK_HEADLESS=1
unset CLAUDE_PROJECT_DIR SIDEDESK_NO_WINDOW
cd "$(dirname "$0")/.."
trap '"$command" serve stop >/dev/null 2>&1; rm -rf "$scratch" "$image"/lib/*.aot.conf' EXIT

_SIDEDESK_TRAIN=desk "$command" serve >/dev/null 2>&1 &
desk=$!
for _ in $(seq 200); do if "$command" serve status >/dev/null 2>&1; then break; fi; sleep 0.1; done
{
  "$command" open demo/shop.html
  "$command" click w1 'link "Plants"'
  "$command" shot w1
  "$command" open localhost:49151 || true
  "$command" term 'echo ready; cat' --wait-for ready
  _SIDEDESK_TRAIN=client "$command" tabs
  "$command" serve stop
} >/dev/null 2>&1
wait "$desk" || true

for recording in "$image"/lib/*.aot.conf; do
  "$image/runtime/bin/java" -XX:AOTMode=create "-XX:AOTConfiguration=$recording" "-XX:AOTCache=${recording%.conf}" -XX:+UseSerialGC -Xlog:disable \
    --enable-native-access=ALL-UNNAMED -cp "$image/lib/sidedesk.jar" >/dev/null &
done
wait
