# shellcheck shell=bash disable=SC1090,SC1091,SC2016,SC2128,SC2178
# Read by bash in place of ~/.bashrc, or sourced with the nonce in a shell that was started later.
# It marks prompts (OSC 133). It must parse and run in bash 3.2.
__sidedesk_mark=${1:-$_SIDEDESK_MARK}
__sidedesk_files=${_SIDEDESK_FILES:-late}
unset _SIDEDESK_MARK _SIDEDESK_FILES

if [ "$__sidedesk_files" = login ]; then
  # It reorders PATH on macOS and replaces it on Debian, and the opener's must come first.
  __sidedesk_line=$PATH
  [ -r /etc/profile ] && . /etc/profile
  [ "$PATH" = "$__sidedesk_line" ] || PATH=$__sidedesk_line:$PATH
  for __sidedesk_files in ~/.bash_profile ~/.bash_login ~/.profile; do
    [ -r "$__sidedesk_files" ] && { . "$__sidedesk_files"; break; }
  done
elif [ "$__sidedesk_files" = rc ] && [ -r ~/.bashrc ]; then
  . ~/.bashrc
elif [ "$__sidedesk_files" = late ] && read -r __sidedesk_files __sidedesk_line <<<"$(history 1)" && [[ $__sidedesk_line == *hooks.bash* ]]; then
  history -d "$__sidedesk_files"
fi
unset __sidedesk_files __sidedesk_line

# The count starts anywhere, since exec keeps the process id. Bash 3.2 hangs on replacing an empty pattern.
__sidedesk_count=$((RANDOM * 32768)) __sidedesk_code=0 __sidedesk_bang=''
__sidedesk_entry=0 __sidedesk_undo=''
__sidedesk_head=$__sidedesk_mark __sidedesk_tail=$__sidedesk_mark __sidedesk_more=$__sidedesk_mark
__sidedesk_version=$((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1]))
# Before 4.4 there is no PS0, and so no mark at a command's start.
__sidedesk_dialect=bash
((__sidedesk_version >= 404)) || __sidedesk_dialect=bash3

__sidedesk_say() { builtin printf '\033]133;%s;%s\a' "$1" "$__sidedesk_mark" >/dev/tty; }

# Sets __sidedesk_entry to the number of the history's newest entry.
__sidedesk_newest() {
  __sidedesk_entry=$(builtin history 1)
  __sidedesk_entry=${__sidedesk_entry#"${__sidedesk_entry%%[0-9]*}"}
  __sidedesk_entry=${__sidedesk_entry%%[!0-9]*}
}

# Makes the line an agent's: out of the history, and without the options that only act at a prompt.
# With `set +o history`, a shell that ended during the command would not save the person's own lines.
__sidedesk_claim() {
  local option pattern='*:__sidedesk_agent:'
  __sidedesk_undo="HISTIGNORE=\${HISTIGNORE/'$pattern'/};"
  [ -n "${HISTIGNORE+set}" ] || __sidedesk_undo+='[ -n "${HISTIGNORE-}" ] || unset HISTIGNORE;'
  option=${HISTIGNORE+$(declare -p HISTIGNORE)}
  option=${option%% HISTIGNORE*}
  if [[ $option == *-*r* ]]; then
    __sidedesk_undo=':;'
  else
    HISTIGNORE=$pattern${HISTIGNORE-}
    if [[ $option == *-*x* ]]; then
      export -n HISTIGNORE
      __sidedesk_undo+='export HISTIGNORE;'
    fi
  fi
  for option in autocd cdspell; do
    if shopt -q "$option"; then shopt -u "$option" && __sidedesk_undo+="shopt -s $option;"; fi
  done
  shopt -q interactive_comments || { shopt -s interactive_comments && __sidedesk_undo+='shopt -u interactive_comments;'; }
}

# Undoes the claim. Where HISTIGNORE did not hold, being read-only or replaced, it deletes what was entered.
__sidedesk_release() {
  local before=$__sidedesk_entry
  [ -n "$__sidedesk_undo" ] || return 0
  if [[ ${HISTIGNORE-} != *:__sidedesk_agent:* ]]; then
    __sidedesk_newest
    for (( ; __sidedesk_entry > before; __sidedesk_entry--)); do builtin history -d "$__sidedesk_entry"; done
  fi
  [ -n "${HISTIGNORE+set}" ] || __sidedesk_undo=${__sidedesk_undo#HISTIGNORE=*;}
  eval "$__sidedesk_undo"
  __sidedesk_undo=''
}

# First at each prompt, so that what other hooks print is not the command's output.
__sidedesk_first() {
  __sidedesk_code=$?
  __sidedesk_say Z
  __sidedesk_release
  return "$__sidedesk_code"
}

# Last at each prompt. It puts back whatever a theme or a start-up file has replaced since.
__sidedesk_last() {
  local code=$? first='{ __sidedesk_first; } 2>/dev/null' last='{ __sidedesk_last; } 2>/dev/null' others=${PROMPT_COMMAND-}
  __sidedesk_release
  if [ -n "$__sidedesk_bang" ]; then
    set -H
    __sidedesk_bang=''
  fi
  [[ $others == "$first"* ]] || others=$first$'\n'${others//"$first"/:}
  if ((__sidedesk_version >= 501)); then
    # An element of its own outlives an assignment to the variable.
    local index
    for index in "${!PROMPT_COMMAND[@]}"; do
      if [ "${PROMPT_COMMAND[index]}" = "$last" ]; then unset 'PROMPT_COMMAND[index]'; fi
    done
    PROMPT_COMMAND[0]=$others
    PROMPT_COMMAND+=("$last")
  else
    [[ $others == *"$last" ]] || others=${others//"$last"/:}$'\n'$last
    PROMPT_COMMAND=$others
  fi

  # Bash restores $? before it expands PS1, whatever the hooks did. The count tells a new prompt from a redrawn one,
  # and the command number whether anything ran.
  # Variables stand for the nonce, so that a child shell that inherits PS1 prints no valid mark.
  local status='$?;$$.$((++__sidedesk_count))' mark='${__sidedesk_mark-}' own=${PS1-} more=${PS2-}
  shopt -q promptvars || status="$__sidedesk_code;$$.$((++__sidedesk_count))" mark=$__sidedesk_mark
  own=${own//"$__sidedesk_head"/} own=${own//"$__sidedesk_tail"/} more=${more//"$__sidedesk_more"/}
  __sidedesk_head="\\[\\e]133;D;$status/\\#;$mark\\a\\]"
  __sidedesk_tail="\\[\\e]133;B;$__sidedesk_dialect;$mark\\a\\]"
  __sidedesk_more="\\[\\e]133;M;$mark\\a\\]"
  PS1=$__sidedesk_head$own$__sidedesk_tail
  PS2=$more$__sidedesk_more
  [[ ${PS0-} == *"133;C;$mark"* ]] || PS0="${PS0-}\\e]133;C;$mark\\a"
  export -n PROMPT_COMMAND PS0
  return "$code"
}

# The sync key. The answer shows that all earlier input has been read. It also claims this one line, turns
# history expansion off for it, and repairs a prompt that has lost both its hooks and its marks.
__sidedesk_sync() {
  local code=$?
  if [[ ${PS1-} != *"$__sidedesk_head"*"$__sidedesk_tail"* ]]; then
    __sidedesk_last
    __sidedesk_say "D;$code;$$.$((++__sidedesk_count))"
    __sidedesk_say "B;$__sidedesk_dialect"
  fi
  if [[ $- == *H* ]]; then
    __sidedesk_bang=on
    set +H
  fi
  # A claim that is still standing may be old, and the entries since then the person's.
  __sidedesk_newest
  __sidedesk_release
  __sidedesk_claim
  __sidedesk_say S
  return "$code"
}

# The repair key, for after a command that removed the hooks, and so left its claim standing.
__sidedesk_repair() {
  local code=$?
  __sidedesk_last
  return "$code"
}

if [[ -o emacs || -o vi ]]; then
  for __sidedesk_keymap in emacs vi-insert; do
    bind -m "$__sidedesk_keymap" -x '"\C-x\C-^": { __sidedesk_sync; } 2>/dev/null'
    bind -m "$__sidedesk_keymap" -x '"\C-x\C-_": { __sidedesk_repair; } 2>/dev/null'
  done
  unset __sidedesk_keymap
else
  __sidedesk_dialect=''
fi
{ __sidedesk_last; } 2>/dev/null
