#!/usr/bin/env bash
# Claude Code's hooks: hook.sh COMMAND EVENT, with the host as the parent process. It starts
# COMMAND, a JVM, only when a desk has flagged a comment. HookFiles.java describes the files.
# They run after every edit, so the idle path uses builtins, and only those of bash 3.2.
command=$1
event=$2
host=$PPID
export _SIDEDESK_HOOK=$event SIDEDESK_AGENT=${SIDEDESK_AGENT:-host-$host}

# A host may count unread input as a failure.
finish() { exec cat >/dev/null; }

base=/tmp/sidedesk-$UID
[ -d /proc/self ] || base=$(getconf DARWIN_USER_TEMP_DIR)sidedesk-$UID
[ -d "$base/hosts" ] || (umask 077 && mkdir -p "$base/hosts") 2>/dev/null
if [ ! -O "$base" ] || [ -L "$base" ] || ! cd -P "${CLAUDE_PROJECT_DIR:-.}" 2>/dev/null; then finish; fi
own=$base/hosts/$host
desks=("$base")
[ -z "${SIDEDESK_INSTANCE:-}" ] || desks=("$base"/i-*)

register() { printf '%s\n' "${SIDEDESK_INSTANCE:-}" "$PWD" "$1" 2>/dev/null >"$own"; }

is_flagged() {
  local desk flag pid instance target mode project name=${PWD##*/}
  name=${name//[^A-Za-z0-9_-]/}
  for desk in "${desks[@]}"; do
    for flag in "$desk"/unread/*; do
      [ -f "$flag" ] || continue
      { read -r pid && IFS= read -r instance && read -r target && read -r mode && IFS= read -r project; } 2>/dev/null <"$flag" || continue
      if [ "$instance" != "${SIDEDESK_INSTANCE:-}" ] || ! kill -0 "$pid" 2>/dev/null; then continue; fi
      [ "$event" != wait ] || [ "$mode" = wake ] || continue
      case $target:$project:${flag##*/} in "$host":* | :"$PWD":* | ::"${name:0:24}"-*) return 0 ;; esac
    done
  done
  return 1
}

# Hooks also fire inside subagents, which are not who the person is talking to.
is_subagent() {
  local field='[{,][[:space:]]*"agent_id"[[:space:]]*:[[:space:]]*"[^"]'
  [[ $1 =~ $field ]]
}

# A signal also reaches a zombie, as which tmux can leave a host that was killed.
host_runs() {
  local stat=
  [ ! -d /proc/self ] || read -r stat 2>/dev/null <"/proc/$host/stat"
  kill -0 "$host" 2>/dev/null && [[ ${stat##*) } != Z* ]]
}

# Waits in the background until a comment is flagged, and exits 2 to start a turn.
wait_for_comment() {
  local newest state held=0
  cat >/dev/null
  # One turn with -p ends only when its hooks have.
  [ "${CLAUDE_CODE_ENTRYPOINT:-}" != sdk-cli ] || exit 0
  [ -p "$own.bell" ] || mkfifo "$own.bell" 2>/dev/null
  [ -p "$own.bell" ] || exit 0
  exec 3<>"$own.bell"
  echo $$ >"$own.waiter"
  while host_runs; do
    # Every stop starts another such hook. The newest stays, since it has the longest to live.
    if read -r newest 2>/dev/null <"$own.waiter" && [ "$newest" != $$ ]; then
      echo >&3
      exit 0
    fi
    [ -e "$own" ] || register idle
    { read -r _ && read -r _ && read -r state; } 2>/dev/null <"$own"
    [ -z "${SIDEDESK_INSTANCE:-}" ] || desks=("$base"/i-*)
    if ! is_flagged; then
      held=$SECONDS
    # A busy agent's next hook or reply has the comment. But an interrupted turn has no Stop.
    elif [ "$state" != busy ] || [ $((SECONDS - held)) -ge 20 ]; then
      "$command" hook </dev/null 3<&-
      [ $? != 2 ] || exit 2
    fi
    read -r -t 1 -u 3 _
  done
  exit 0
}

case $event in
  wait) wait_for_comment ;;
  SessionStart) register idle ;;
  SessionEnd)
    register idle
    for desk in "${desks[@]}"; do [ ! -S "$desk/desk.sock" ] || exec "$command" hook; done
    ;;
  Stop | UserPromptSubmit | PostToolUse)
    # The field comes before a tool's input, which `read` would take a byte at a time.
    IFS= read -r -d '' -n 2048 input
    if is_subagent "$input"; then finish; fi
    if [ "$event" = Stop ]; then register idle; else register busy; fi
    if is_flagged && ! is_subagent "$input$(cat)"; then exec "$command" hook; fi
    ;;
esac
finish
