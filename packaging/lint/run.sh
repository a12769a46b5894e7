#!/usr/bin/env bash
# Formats or checks the JavaScript and CSS, checks the JavaScript's types, and lints the C and the shell scripts.
set -euo pipefail
cd "$(dirname "$0")/../.."
PATH=$PWD/packaging/lint/node_modules/.bin:$PATH
styled=(api/src/{main,test}/js api/src/main/resources/dev/sidedesk/workflow/flow ui/src/main/resources/dev/sidedesk/ui/look/*.css demo/*.{js,css} demo/bench/*.{js,jsx} "app/src/test/apps/**/*.{js,mjs,jsx}" "!app/src/test/apps/stacks/*/**/*" packaging/lint/*.js packaging/*.mjs)
if [ "${1:-}" = --fix ]; then exec prettier --print-width 110 --log-level warn --write "${styled[@]}"; fi
prettier --print-width 110 --log-level warn --check "${styled[@]}"

eslint --config packaging/lint/eslint.config.js api/src/{main,test}/js api/src/main/resources/dev/sidedesk/workflow/flow demo app/src/test/apps packaging/lint/*.js packaging/*.mjs
tsc --noEmit --allowJs --checkJs --strict --target esnext --module esnext --moduleResolution bundler --moduleDetection force --lib esnext,dom,dom.iterable api/src/main/js/host.d.ts api/src/main/js/{check,chromium,driver,repl,storage,webview}/*.js demo/*.js
tsc --noEmit --allowJs --checkJs --strict --target esnext --module nodenext --skipLibCheck --typeRoots packaging/lint/node_modules/@types --types node demo/bench/*.js packaging/*.mjs
tsc --noEmit --allowJs --checkJs --strict --target esnext --module preserve --skipLibCheck --typeRoots packaging/lint/node_modules/@types --types node api/src/main/js/probe/*.js

compiled=$(mktemp)
trap 'rm -f "$compiled"' EXIT
packaging/compile-command.sh "$compiled" 0 -Werror -Wpedantic -Wconversion -Wshadow
cppcheck --quiet --error-exitcode=1 --std=c11 --library=posix --enable=warning,performance,portability --force '-DVERSION="0"' app/src/main/c

# Scripts are found by their first line, since several have no extension.
# shellcheck disable=SC2038 # No script has a space in its name.
find dev .ci demo packaging api/*.sh api/src/main/resources -name node_modules -prune -o -type f -size -64k -exec awk 'FNR == 1 && /^#!.*sh$|shellcheck shell/ { print FILENAME }' {} + | xargs shellcheck --external-sources
