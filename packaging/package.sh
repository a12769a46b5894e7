#!/usr/bin/env bash
# Makes the archive, the installer and SHA256SUMS from the image. Usage: package.sh FOLDER [--archive-only]
# On macOS, MAC_SIGNING_NAME signs the application, and MAC_NOTARY_PROFILE notarizes the dmg.
set -euo pipefail
out=$1
cd "$(dirname "$0")/.."
image=$PWD/app/target/image
version=$("$image/bin/sidedesk" --version | cut -d' ' -f2)
os=linux arch=x64
[ "$(uname -s)" = Darwin ] && os=macos
[ "$(uname -m)" = x86_64 ] || arch=arm64
name=sidedesk-$os-$arch
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$out"

cp -Rp "$image" "$work/sidedesk"
rm "$work/sidedesk/built"
# The quickest compression where the archive is only for a test.
tar -cf - -C "$work" sidedesk | gzip "$([ -n "${2:-}" ] && echo -1 || echo -6)" >"$out/$name.tar.gz"

if [ -z "${2:-}" ]; then
  mv "$work/sidedesk/runtime" "$work/runtime"
  # jpackage's launcher is for the dock and the menu; the command stays the faster program beside the jars.
  # shellcheck disable=SC2016
  options=(--app-version "$version" --vendor "The Sidedesk authors" --description "Pages and terminals that coding agents drive in plain sight"
    --input "$work/sidedesk" --runtime-image "$work/runtime" --main-jar lib/sidedesk.jar --main-class dev.sidedesk.app.Main --arguments launch --dest "$work/made"
    --java-options '-Dsidedesk.image=$APPDIR -Djava.library.path=$APPDIR/lib/native --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow -Xss16m -XX:+UseSerialGC')
  if [ $os = linux ]; then
    "$JAVA_HOME/bin/jpackage" "${options[@]}" --type deb --name sidedesk --license-file LICENSE --resource-dir packaging/deb --linux-app-category devel \
      --linux-deb-maintainer sidedesk@localhost
    mv "$work"/made/*.deb "$out/$name.deb"
  else
    mkdir "$work/icon.iconset"
    for size in 16 32 128 256 512; do sips -z $size $size "$image/lib/sidedesk.png" --out "$work/icon.iconset/icon_${size}x$size.png" >/dev/null; done
    iconutil -c icns "$work/icon.iconset"
    # Here that launcher starts the desk, so it needs the desk's flags.
    # shellcheck disable=SC2016
    options+=(--java-options '-XX:TieredStopAtLevel=1 -Xms16m -Xmn12m -Xmx2g -XX:-CreateCoredumpOnCrash "-XX:ErrorFile=$HOME/Library/Application Support/Sidedesk/crash.log"')
    if [ -n "${MAC_SIGNING_NAME:-}" ]; then
      packaging/sign-jars.sh "$work/sidedesk/lib" "Developer ID Application: ${MAC_SIGNING_NAME#Developer ID Application: }"
      options+=(--mac-sign --mac-signing-key-user-name "$MAC_SIGNING_NAME")
    fi
    "$JAVA_HOME/bin/jpackage" "${options[@]}" --type dmg --name Sidedesk --icon "$work/icon.icns" --mac-package-identifier dev.sidedesk
    mv "$work"/made/*.dmg "$out/$name.dmg"
    if [ -n "${MAC_NOTARY_PROFILE:-}" ]; then
      xcrun notarytool submit "$out/$name.dmg" --keychain-profile "$MAC_NOTARY_PROFILE" --wait
      xcrun stapler staple "$out/$name.dmg"
    fi
  fi
fi

cd "$out"
if command -v sha256sum >/dev/null; then sha256sum "$name".*; else shasum -a 256 "$name".*; fi >SHA256SUMS
ls
