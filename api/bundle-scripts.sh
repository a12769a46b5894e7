#!/usr/bin/env bash
# Bundles the page scripts into the folder given. Maven runs this.
set -euo pipefail
cd "$(dirname "$0")"
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --silent --ignore-scripts
bundle() { node_modules/.bin/esbuild --bundle --format=iife --target=es2022 --minify-whitespace --log-level=warning "$@"; }
bundle --inject:src/main/js/driver/globals.js --outdir="$1" driver=src/main/js/driver/main.js webview=src/main/js/webview/main.js chromium=src/main/js/chromium/main.js
bundle --outdir="$1" worker=src/main/js/webview/worker.js
bundle --minify --global-name=bundle --outdir="$1" repl=src/main/js/repl/transform.js storage=src/main/js/storage/main.js workerSockets=src/main/js/chromium/worker.js

bundle --minify --outdir="$1" check=src/main/js/check/main.js
# A page's own module loader must not be offered axe-core.
bundle --minify --define:define=undefined --log-level=error --outdir="$1" audit=src/main/js/check/audit.js

bundle --format=cjs --platform=node --target=node16 --outfile="$1/../../terminal/probe/probe.cjs" src/main/js/probe/main.js
