# shellcheck shell=bash
# Sourced by ./dev: finds or fetches a JDK 25, Maven and Node, and installs the system packages that are missing.

fail() {
  echo "dev: $*" >&2
  exit 1
}

# Whether a folder holds a JDK 25 that can make a runtime: it has jmods, or a linkable runtime.
is_jdk() {
  grep -qs '^JAVA_VERSION="25' "$1/release" && [ -x "$1/bin/jlink" ] && [ -x "$1/bin/javac" ] &&
    { [ -d "$1/jmods" ] || "$1/bin/jlink" --help 2>/dev/null | grep -q 'run-time image enabled'; }
}

# Unpacks the archive at ADDRESS as FOLDER if its hash is HASH. Usage: download NAME ADDRESS HASH FOLDER ADVICE
download() {
  local name=$1 address=$2 expected=$3 into=$4 advice=$5 bits=$((${#3} * 4)) actual
  { [ -n "$address" ] && [ -n "$expected" ]; } || fail "$name is not installed, and could not be downloaded. $advice"
  echo "dev: downloading $name into $into" >&2
  rm -rf "$into.part"
  mkdir -p "$into.part/files"
  curl -fsSL -o "$into.part/archive" "$address" || fail "the download of $name broke off. $advice"
  actual=$(if command -v "sha${bits}sum" >/dev/null; then "sha${bits}sum"; else shasum -a $bits; fi <"$into.part/archive" | cut -d' ' -f1)
  if [ "$actual" != "$expected" ]; then
    rm -rf "$into.part"
    fail "the download of $name has the wrong hash, so it was thrown away. $advice"
  fi
  tar -xzf "$into.part/archive" -C "$into.part/files" --strip-components=1
  rm -rf "$into"
  mv "$into.part/files" "$into"
  rm -rf "$into.part"
}

download_mvn() {
  local address=${SIDEDESK_MAVEN_SITE:-https://archive.apache.org/dist/maven}/maven-3/3.9.16/binaries/apache-maven-3.9.16-bin.tar.gz
  download Maven "$address" "$(curl -fsSL "$address.sha512" 2>/dev/null | cut -d' ' -f1)" "$1" "Install Maven 3.8 or later."
}

download_npm() {
  local folder=${SIDEDESK_NODE_SITE:-https://nodejs.org/dist}/latest-v22.x os=linux arch=x64 line
  [ "$(uname -s)" = Darwin ] && os=darwin
  case $(uname -m) in arm64 | aarch64) arch=arm64 ;; esac
  line=$(curl -fsSL "$folder/SHASUMS256.txt" 2>/dev/null | grep -- "-$os-$arch.tar.gz$") || true
  download Node "$folder/${line##* }" "${line%% *}" "$1" "Install Node 20 or later."
}

download_jdk() {
  local into=$1 os=linux arch=x64 address expected
  [ "$(uname -s)" = Darwin ] && os=mac
  case $(uname -m) in arm64 | aarch64) arch=aarch64 ;; esac
  local advice="Install a JDK 25 (Temurin) and set JAVA_HOME."
  local listing="${SIDEDESK_JDK_API:-https://api.adoptium.net}/v3/assets/latest/25/hotspot?os=$os&architecture=$arch&image_type=jdk&vendor=eclipse"
  command -v curl >/dev/null || need curl:curl:curl
  # The answer lists an installer too on macOS; the archive is the object named package.
  listing=$(curl -fsSL "$listing" 2>/dev/null | tr -d ' \n\r\t' | grep -o '"package":{[^}]*}' | head -1) || true
  address=$(sed -n 's/.*"link":"\([^"]*\)".*/\1/p' <<<"$listing")
  expected=$(sed -n 's/.*"checksum":"\([0-9a-f]*\)".*/\1/p' <<<"$listing")
  download "a JDK 25" "$address" "$expected" "$into" "$advice"
}

# Sets JAVA_HOME. SIDEDESK_JDK_FOLDERS, separated by colons, replaces the usual places.
find_jdk() {
  local cache=${XDG_CACHE_HOME:-$HOME/.cache}/sidedesk/jdk-25 folders folder home
  IFS=: read -ra folders <<<"${SIDEDESK_JDK_FOLDERS-/usr/lib/jvm:/usr/java:/opt:$HOME/.sdkman/candidates/java:$HOME/.jdks:/Library/Java/JavaVirtualMachines:$HOME/Library/Java/JavaVirtualMachines:/opt/homebrew/opt/openjdk@25/libexec}"
  local homes=("${JAVA_HOME:-/none}")
  for folder in ${folders[@]+"${folders[@]}"}; do homes+=("$folder"/*); done
  for home in "${homes[@]}" "$cache" download; do
    if [ "$home" = download ]; then
      download_jdk "$cache"
      home=$cache
    fi
    [ -d "$home/Contents/Home" ] && home=$home/Contents/Home
    if is_jdk "$home"; then
      export JAVA_HOME=$home
      return
    fi
  done
  fail "the downloaded JDK does not work here. Install a JDK 25 (Temurin) and set JAVA_HOME."
}

# Whether a program, a library (lib…), a C header (….h) or any font (fonts) is there.
has() {
  case $1 in
    lib*) [ "$(uname -s)" = Darwin ] || [[ $(PATH=$PATH:/sbin ldconfig -p) == *"$1"* ]] ;;
    *.h) cc -E - <<<"#include <$1>" 2>/dev/null ;;
    fonts) [ "$(uname -s)" = Darwin ] || [ -n "$(find /usr/share/fonts -name '*.ttf' -print -quit 2>/dev/null)" ] ;;
    chromium) command -v chromium || command -v google-chrome || [ -d "/Applications/Google Chrome.app" ] ;;
    *) command -v "$1" ;;
  esac >/dev/null
}

# Installs what is missing of THING:DEBIAN-PACKAGE:HOMEBREW-FORMULA; an empty formula is not needed on macOS.
need() {
  local each thing debian brew cache missing=() install answer
  for each in "$@"; do
    IFS=: read -r thing debian brew <<<"$each"
    [ "$(uname -s)" = Darwin ] && debian=$brew
    # With no package manager to ask, the two build tools are fetched as the JDK is.
    if [[ $thing == mvn || $thing == npm ]] && ! has "$thing" && ! has brew && ! has apt-get; then
      cache=${XDG_CACHE_HOME:-$HOME/.cache}/sidedesk/$thing
      [ -x "$cache/bin/$thing" ] || "download_$thing" "$cache"
      export PATH=$cache/bin:$PATH
    fi
    [ -z "$debian" ] || has "$thing" || missing+=("$debian")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if [ "$(uname -s)" = Darwin ] && has brew; then
    install=(brew install)
  elif has apt-get; then
    install=(env DEBIAN_FRONTEND=noninteractive sh -c 'apt-get update -qq && apt-get install -y -qq "$@"' apt)
    [ "$(id -u)" = 0 ] || install=(sudo "${install[@]}")
  else
    fail "missing: ${missing[*]}. Install these with your system's package manager."
  fi
  local fix="Install them with: sudo apt-get install ${missing[*]}"
  [ "${install[0]}" = brew ] && fix="Install them with: brew install ${missing[*]}"
  if [ "$(id -u)" != 0 ] && [ -z "${CI:-}" ]; then
    [ -t 0 ] && read -rp "dev: install ${missing[*]}? [y/N] " answer
    [[ ${answer:-} == [yY]* ]] || fail "missing system packages. $fix"
  fi
  echo "dev: installing ${missing[*]}" >&2
  "${install[@]}" "${missing[@]}" >/dev/null || fail "could not install system packages. $fix"
}
