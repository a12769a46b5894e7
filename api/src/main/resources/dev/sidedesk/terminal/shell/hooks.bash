# shellcheck shell=bash disable=SC1090,SC1091
# Read by bash in place of ~/.bashrc. It reads the user's files, then marks prompts (OSC 133).
__sidedesk_mark=$_SIDEDESK_MARK
__sidedesk_files=$_SIDEDESK_FILES
unset _SIDEDESK_MARK _SIDEDESK_FILES

if [ "$__sidedesk_files" = login ]; then
  [ -r /etc/profile ] && . /etc/profile
  for __sidedesk_files in ~/.bash_profile ~/.bash_login ~/.profile; do
    [ -r "$__sidedesk_files" ] && { . "$__sidedesk_files"; break; }
  done
elif [ "$__sidedesk_files" = rc ] && [ -r ~/.bashrc ]; then
  . ~/.bashrc
fi
unset __sidedesk_files

__sidedesk_ended() {
  local code=$?
  printf '\033]133;D;%s;%s\a' "$code" "$__sidedesk_mark"
  return "$code"
}

# Runs last, because prompt themes set these variables anew each time.
__sidedesk_prompt() {
  local code=$? mark="133;B;$__sidedesk_mark"
  [[ ${PS1-} == *"$mark"* ]] || PS1="${PS1-}\\[\\e]$mark\\a\\]"
  mark="133;M;$__sidedesk_mark"
  [[ ${PS2-} == *"$mark"* ]] || PS2="${PS2-}\\[\\e]$mark\\a\\]"
  mark="133;C;$__sidedesk_mark"
  [[ ${PS0-} == *"$mark"* ]] || PS0="${PS0-}\\e]$mark\\a"
  return "$code"
}

# shellcheck disable=SC2128,SC2178
if [[ $(declare -p PROMPT_COMMAND 2>/dev/null) == "declare -a"* ]] && ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)); then
  PROMPT_COMMAND=(__sidedesk_ended "${PROMPT_COMMAND[@]}" __sidedesk_prompt)
else
  PROMPT_COMMAND=$'__sidedesk_ended\n'"${PROMPT_COMMAND-}"$'\n__sidedesk_prompt'
fi
# A shell started from this one does not have the functions.
export -n PROMPT_COMMAND PS0
