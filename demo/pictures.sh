#!/usr/bin/env bash
# Takes pictures of the real window on a display of its own, light and dark, into target/pictures,
# and copies those that the docs show.
set -euo pipefail
sidedesk=$1
cd "$(dirname "$0")/.."
out=$PWD/target/pictures
scratch=$(mktemp -d)
mkdir -p "$out" "$scratch"/{plant-shop,growers-portal,orders-api}
export SIDEDESK_INSTANCE=pictures-$$ SIDEDESK_HOME=$scratch/home HOME=$scratch SHELL=/bin/bash
unset CLAUDE_PROJECT_DIR
printf '%s\n' "PS1='\[\e[32m\]\W\[\e[0m\] \$ '; unset PROMPT_COMMAND" >"$scratch/.bashrc"
for project in plant-shop growers-portal; do cp demo/*.{html,css,js} "$scratch/$project"; done

Xvfb -displayfd 3 -screen 0 1440x900x24 3>"$scratch/display" 2>/dev/null &
display=$!
trap '"$sidedesk" serve stop >/dev/null; kill $display; rm -rf "$scratch"' EXIT
until [ -s "$scratch/display" ]; do sleep 0.1; done
DISPLAY=:$(cat "$scratch/display")
export DISPLAY
openbox 2>/dev/null &
sleep 0.5

in_project() { (cd "$scratch/$1" && shift && "$sidedesk" "$@" >/dev/null) || true; }
window() { xdotool search --onlyvisible --name '^(.[0-9]+. )?Sidedesk$' | head -1; }
point() { xdotool mousemove --window "$(window)" "$1" "$2"; sleep 0.4; }
take() { sleep 1; import -window "$(window)" -strip "$out/$1-$SIDEDESK_THEME.png"; }

# An agent changes a price and breaks a flow, and the person opens the review.
review() {
  local shop=$scratch/plant-shop
  git -C "$shop" init -q
  git -C "$shop" add -A
  git -C "$shop" -c user.name=Demo -c user.email=demo@example.test commit -qm Start
  in_project plant-shop flow save add-to-cart w1
  in_project plant-shop verify --baseline
  sed -e 's/weekly water", 34/weekly water", 3/' -e 's/^function render() {/&\n  if (cart.size > 5) {\n    cart.clear();\n  }/' \
    -e 's/sum + each, 0/sum + 2 * each, 0/' demo/shop.js >"$shop/shop.js"
  in_project plant-shop verify
  xdotool key ctrl+shift+h sleep 2
  take review
  xdotool key ctrl+shift+h
  rm -rf "$shop"/{.git,.sidedesk}
  cp demo/shop.* "$shop"
}

for SIDEDESK_THEME in light dark; do
  export SIDEDESK_THEME
  rm -rf "$SIDEDESK_HOME"
  (cd "$scratch" && "$sidedesk")
  until [ -n "$(window)" ]; do sleep 0.2; done
  take empty
  in_project plant-shop open shop.html
  in_project plant-shop term 'python3 -u -m http.server 8471 --bind 127.0.0.1' --wait-for Serving
  in_project plant-shop open localhost:8471/workshop.html
  in_project plant-shop window '{"action":"interact","tab":"w2","script":"fetch(\"/api/places\").then(() => 1)"}'
  in_project growers-portal open signin.html
  in_project growers-portal term
  in_project orders-api term 'echo 12 tests passed'
  in_project orders-api term
  in_project orders-api run t2 'sleep 600' --timeout 0.2
  in_project plant-shop click w2 'button "Book my place"'
  in_project plant-shop click w1 'button "Add Monstera"'
  in_project plant-shop click w1 'button "Add Boston fern"'
  sleep 2
  take window
  point 700 30
  xdotool key ctrl+shift+e
  point 720 484
  xdotool click 1
  sleep 0.6
  xdotool type 'Make this button less heavy'
  take comment
  xdotool key Return
  sleep 1
  in_project plant-shop window '{"action":"comments","id":"c1","reply":"It is an outline now.","resolve":true}'
  xdotool key ctrl+shift+d
  take split
  point 400 20
  xdotool click 1 sleep 0.3 key ctrl+shift+d sleep 1
  review
  xdotool windowminimize "$(window)"
  in_project plant-shop click w1 'button "Add Aloe"'
  sleep 1.5
  import -window root -crop 362x284+1055+591 +repage -strip "$out/preview-$SIDEDESK_THEME.png"
  "$sidedesk" serve stop >/dev/null
done
cp "$out"/{window-light,split-dark,comment-light,preview-light,review-light}.png docs/pictures/
