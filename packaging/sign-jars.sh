#!/usr/bin/env bash
# Signs the Mac programs and libraries inside a folder's jars. Notarization looks there, and jpackage does not.
# Usage: sign-jars.sh FOLDER IDENTITY
set -euo pipefail
folder=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
for jar in "$folder"/*.jar; do
  for entry in $(unzip -Z1 "$jar" | grep -E '\.(dylib|jnilib)$|/darwin/.*[^/]$' | grep -v '\.class$' || true); do
    unzip -qo "$jar" "$entry"
    codesign --force --timestamp --options runtime --sign "$2" "$entry"
    "$JAVA_HOME/bin/jar" --update --file "$jar" "$entry"
  done
done
