#!/usr/bin/env bash
# Formats or checks the JavaScript and CSS, checks the JavaScript's types, and lints the shell scripts.
set -euo pipefail
cd "$(dirname "$0")/../.."
PATH=$PWD/packaging/lint/node_modules/.bin:$PATH
page=api/src/main/resources/dev/sidedesk/page
webview=ui/src/main/resources/dev/sidedesk/ui/webview
chromium=api/src/main/resources/dev/sidedesk/chromium
styled=("$page" "$chromium" "$webview" ui/src/main/resources/dev/sidedesk/ui/look/*.css demo/*.{js,css} demo/bench/*.{js,jsx} "app/src/test/apps/**/*.{js,mjs,jsx}" packaging/lint/*.js)
if [ "${1:-}" = --fix ]; then exec prettier --print-width 110 --log-level warn --write "${styled[@]}"; fi
prettier --print-width 110 --log-level warn --check "${styled[@]}"

# The injected scripts share one closure, so they are checked joined, as they run.
joined=target/lint/injected.js
mkdir -p target/lint
{
  echo "const KEY = '';"
  cat "$page"/{core,tree,roles,names,refs,outline,targets,geometry,fields,markdown,watch,console,picking,survey,websocket}.js "$webview"/{keys,requests,downloads,dates,missing,ticks}.js "$chromium/person.js" "$page/entry.js"
  echo "export default entry;"
} >"$joined"
eslint --config packaging/lint/eslint.config.js "$joined" demo app/src/test/apps packaging/lint/*.js
tsc --noEmit --allowJs --checkJs --strict --target esnext --module esnext --moduleDetection force --lib esnext,dom,dom.iterable "$joined" demo/*.js
tsc --noEmit --allowJs --checkJs --strict --target esnext --module nodenext --skipLibCheck --typeRoots packaging/lint/node_modules/@types --types node demo/bench/*.js

# Scripts are found by their first line, since several have no extension.
# shellcheck disable=SC2038 # No script has a space in its name.
find dev .ci demo packaging api/src/main/resources -name node_modules -prune -o -type f -size -64k -exec awk 'FNR == 1 && /^#!.*sh$|shellcheck shell/ { print FILENAME }' {} + | xargs shellcheck --external-sources
