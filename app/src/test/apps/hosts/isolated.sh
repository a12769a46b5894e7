#!/bin/sh
# Runs a command with an empty environment, in a network namespace that has only loopback.
# It exits 77, having run nothing, where there is no such namespace to be had.
PATH=$PATH:/usr/sbin:/sbin
for flags in --net '--net --map-root-user'; do
  # shellcheck disable=SC2086,SC2016 # The flags are words, and the inner shell expands "$@".
  if unshare $flags ip link set lo up 2>/dev/null; then exec env -i "PATH=$PATH" unshare $flags sh -c 'ip link set lo up && exec "$@"' sh "$@"; fi
done
echo "The hosts were not run: this needs unshare, ip, and the right to make a network namespace." >&2
exit 77
