#!/usr/bin/env bash
# Assembles app/target/image from Maven's output: jars, native libraries, a runtime and the command.
set -euo pipefail
cd "$(dirname "$0")/.."
target=$PWD/app/target
image=$target/image
work=$target/image-work
modules=java.base,java.desktop,java.logging,java.net.http,java.scripting,java.xml,jdk.charsets,jdk.jsobject,jdk.localedata,jdk.security.auth,jdk.unsupported,jdk.xml.dom,jdk.net,jdk.jfr

sum() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi; }

# The slow parts are kept between builds, under a name that changes when their inputs do.
fixed=$work/$({ echo "$modules"; cat "$JAVA_HOME/release"; cat ./*/pom.xml pom.xml; } | sum | cut -c1-12)
if [ ! -d "$fixed" ]; then
  rm -rf "$work"
  mkdir -p "$work/new/native" "$work/new/jars"
  "$JAVA_HOME/bin/jlink" --add-modules "$modules" --include-locales=en,de,fr,es,it,nl,pt --strip-debug --no-header-files --no-man-pages --output "$work/new/runtime" >/dev/null
  # JavaFX would copy its native libraries out of their jars at every start, so they ship unpacked.
  for jar in "$target"/dependency/javafx-*.jar; do
    mkdir -p "$work/javafx"
    (cd "$work/javafx" && "$JAVA_HOME/bin/jar" xf "$jar")
  done
  find "$work/javafx" -maxdepth 1 \( -name '*.so' -o -name '*.dylib' \) -exec mv {} "$work/new/native/" \;
  rm -f "$work/javafx/module-info.class"
  "$JAVA_HOME/bin/jar" --create --file "$work/new/jars/javafx.jar" -C "$work/javafx" .
  rm -rf "$work/javafx"
  mv "$work/new" "$fixed"
fi

rm -rf "$image"
mkdir -p "$image/bin" "$image/lib" "$image/libexec"
copy() { cp -Rl "$@" 2>/dev/null || cp -R "$@"; }
copy "$fixed/runtime" "$image/"
copy "$fixed/native" "$fixed/jars/javafx.jar" "$image/lib/"
for jar in "$target"/dependency/*.jar "$target"/sidedesk-app-*.jar; do
  case ${jar##*/} in javafx-* | jdk-jsobject-* | annotations-*) ;; *) cp "$jar" "$image/lib/" ;; esac
done
mkdir "$image/share"
cp -R packaging/plugin/skills/sidedesk "$image/share/skill"
cp LICENSE packaging/sidedesk.desktop packaging/plugin/hook.sh packaging/plugin/hooks/hooks.json "$image/share/"
node packaging/notices.mjs "$target/THIRD-PARTY.txt" "$image/lib" >"$image/share/NOTICES.txt"
cp ui/src/main/resources/dev/sidedesk/ui/look/icon.png "$image/lib/sidedesk.png"

# Our jars come first: some of their classes stand in for JavaFX's.
(
  cd "$image/lib"
  printf 'Class-Path:'
  for jar in sidedesk-*.jar *.jar; do echo "$jar"; done | awk '!seen[$0]++ { printf " %s\n ", $0 }'
  echo
) | sed '$d' >"$work/manifest"
"$JAVA_HOME/bin/jar" --create --file "$image/lib/sidedesk.jar" --manifest "$work/manifest"

# The JVM drops a cache whose jars have other dates. The deb's postinst sets this one again.
TZ=UTC touch -t 202601010000 "$image"/lib/*.jar
hash=$(cat "$image"/lib/*.jar | sum | cut -c1-12)
sed "s/@HASH@/$hash/" packaging/launcher >"$image/libexec/launcher"
chmod +x "$image/libexec/launcher"
packaging/compile-command.sh "$image/bin/sidedesk" "$(cat api/target/classes/dev/sidedesk/client/version.txt)"
[ -n "${SIDEDESK_SKIP_CACHES:-}" ] || packaging/train.sh "$image" || echo "The start-up caches could not be made; the image works without them, but starts more slowly." >&2
touch "$image/built"
