#!/usr/bin/env bash
# Gives each task of tasks.txt to the configured model, and checks it by the site's own state.
set -euo pipefail
command=$1
cd "$(dirname "$0")/.."
SIDEDESK_HOME=$(mktemp -d)
export SIDEDESK_HOME SIDEDESK_INSTANCE=goals-$$ SIDEDESK_HEADLESS=1
trap '"$command" serve stop >/dev/null; rm -rf "$SIDEDESK_HOME"' EXIT

values='{"name":"Ada Green","email":"grower@example.com","password":"greenhouse"}'
helpers="const text = (s) => document.querySelector(s).textContent, cart = [...document.querySelectorAll('#cart tbody tr')].map((r) => r.cells[0].textContent + ':' + r.cells[1].textContent).join();"
number=0
while IFS='|' read -r page goal check; do
  number=$((number + 1))
  report=$("$command" window --as "task-$number" "{\"action\":\"open\",\"url\":\"$page\",\"goal\":\"$goal\",\"values\":$values,\"snapshot\":\"none\"}" </dev/null) || true
  if grep -Eq '^Failed \((no_key|bad_key|no_credit)\)' <<<"$report"; then
    head -1 <<<"$report" >&2
    exit 1
  fi
  result=fail
  if "$command" window --as "task-$number" "{\"action\":\"interact\",\"tab\":\"w1\",\"script\":\"{ $helpers if (!($check)) throw 0; }\"}" </dev/null >/dev/null; then result=pass; fi
  "$command" window --as "task-$number" '{"action":"close","tab":"w1"}' </dev/null >/dev/null || true
  echo "$result|$(grep '^Model: ' <<<"$report" || true)|$goal"
done <bench/tasks.txt | awk -F'|' '
  { print $1 "  " $3 "  (" $2 ")"; fflush(); passed += $1 == "pass"; split(substr($2, 8), part, ", "); decisions += part[1]; seconds += part[3]
    if (part[2] ~ /^\$/) cost += substr(part[2], 2); else unknown = 1 }
  END { if (NR) printf "%d of %d passed (%.0f%%), %d decisions, %s, %.1f s\n", passed, NR, 100 * passed / NR, decisions, unknown ? "cost not reported" : sprintf("$%.4f", cost), seconds }'
