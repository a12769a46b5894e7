# Read by zsh as .zshenv, or sourced with the nonce in a shell that was started later. It marks prompts (OSC 133).
if (( ${+_SIDEDESK_MARK} )); then
  typeset -g __sidedesk_mark=$_SIDEDESK_MARK
  if (( ${+_SIDEDESK_ZDOTDIR} )); then ZDOTDIR=$_SIDEDESK_ZDOTDIR; else unset ZDOTDIR; fi
  [[ $_SIDEDESK_FILES == none ]] && unsetopt rcs
  unset _SIDEDESK_MARK _SIDEDESK_ZDOTDIR _SIDEDESK_FILES
  [[ -o rcs && -r ${ZDOTDIR:-$HOME}/.zshenv ]] && source "${ZDOTDIR:-$HOME}/.zshenv"
else
  typeset -g __sidedesk_mark=$1
fi
typeset -g __sidedesk_bang=
typeset -ga __sidedesk_set __sidedesk_reset __sidedesk_recorders

# What `set -x` traces of these falls outside the marks.
__sidedesk_say() { builtin printf '\033]133;%s;%s\a' "$1" "$__sidedesk_mark" >>"$TTY" }
__sidedesk_started() { setopt local_options no_xtrace; __sidedesk_restore; __sidedesk_say C }
__sidedesk_ended() { local code=$?; setopt no_local_options no_xtrace; __sidedesk_say "D;$code"; __sidedesk_release; __sidedesk_install }

# Puts back what only the reading of an agent's line needed.
__sidedesk_restore() {
  emulate -L zsh
  if [[ -n $__sidedesk_bang ]]; then histchars=$__sidedesk_bang; fi
  __sidedesk_bang=
  [[ ${zshaddhistory_functions[1]-} == __sidedesk_unrecorded ]] || return 0
  zshaddhistory_functions=($__sidedesk_recorders)
  if (( ${+functions[__sidedesk_recorder]} )); then
    functions[zshaddhistory]=$functions[__sidedesk_recorder]
    unfunction __sidedesk_recorder
  fi
}

# Puts back the options too. They hold while the line runs, since zsh reads a $(…) only then.
__sidedesk_release() {
  __sidedesk_restore
  setopt no_local_options "${__sidedesk_reset[@]}"
  __sidedesk_reset=()
}

__sidedesk_unrecorded() { return 1 }

# Keeps the line out of the history.
__sidedesk_claim() {
  emulate -L zsh
  # The person's own history hooks sit this line out, since some write the file themselves.
  if [[ ${zshaddhistory_functions[1]-} != __sidedesk_unrecorded ]]; then
    __sidedesk_recorders=($zshaddhistory_functions)
    typeset -ga zshaddhistory_functions=(__sidedesk_unrecorded)
    if (( ${+functions[zshaddhistory]} )); then
      functions[__sidedesk_recorder]=$functions[zshaddhistory]
      unfunction zshaddhistory
    fi
  fi
}

# Chooses a script's values for the options that only act at a prompt, unless the line sets them itself.
__sidedesk_choose() {
  local option
  __sidedesk_set=()
  for option in autocd correct correctall sunkeyboardhack; do
    if [[ -o $option && ${${(L)BUFFER}//_} != *setopt*$option* ]]; then
      __sidedesk_set+=("no$option") __sidedesk_reset+=("$option")
    fi
  done
  for option in 'interactivecomments:#' rmstarsilent:rm; do
    if [[ ! -o ${option%:*} && $BUFFER == *"${option#*:}"* && ${${(L)BUFFER}//_} != *setopt*${option%:*}* ]]; then
      __sidedesk_set+=("${option%:*}") __sidedesk_reset+=("no${option%:*}")
    fi
  done
}

# Takes an agent's line and its Enter with the built-in widgets, since plug-ins rewrite what the usual ones get.
# An empty paste only claims the line.
__sidedesk_paste() {
  local before=$BUFFER enter
  zle .bracketed-paste
  [[ $CONTEXT == start ]] || return 0
  __sidedesk_claim
  [[ $BUFFER != "$before" ]] || return 0
  __sidedesk_choose
  setopt no_local_options "${__sidedesk_set[@]}"
  read -k enter
  zle .accept-line
}

# The line editor says when it is reading, whatever the prompt theme does to PS1.
__sidedesk_reading() {
  setopt no_local_options
  case $CONTEXT in
    cont) __sidedesk_say M ;;
    start) __sidedesk_say 'R;zsh'; (( ${precmd_functions[(I)__sidedesk_ended]} )) || { __sidedesk_release; __sidedesk_install } ;;
  esac
}

# The sync key. The answer shows that all earlier input has been read. It also empties the line, turns
# history expansion off for it, and repairs hooks that were replaced.
__sidedesk_sync() {
  local code=$?
  if [[ $CONTEXT == start ]]; then
    __sidedesk_say "Y;$code"
    if [[ -n $BUFFER ]]; then zle .kill-buffer; fi
    __sidedesk_install
  fi
  __sidedesk_reading
  if [[ $CONTEXT == start ]]; then
    # The option for that was read before the line editor started.
    __sidedesk_bang=${__sidedesk_bang:-$histchars}
    histchars=$'\036\035'${histchars:2}
  fi
  __sidedesk_say S
}

# Runs at every prompt, since a start-up file may replace any of these at any time.
__sidedesk_install() {
  emulate -L zsh
  precmd_functions=(__sidedesk_ended ${precmd_functions:#__sidedesk_ended})
  preexec_functions=(${preexec_functions:#__sidedesk_started} __sidedesk_started)
  # zsh prints this before any hook runs, and after output that lacks a line break.
  [[ $PROMPT_EOL_MARK == *$__sidedesk_mark* ]] ||
    PROMPT_EOL_MARK=$'%{\033]133;Z;%?;'$__sidedesk_mark$'\a%}'${PROMPT_EOL_MARK-%B%S%#%s%b}
  zmodload zsh/zle zsh/zleparameter
  if [[ $widgets[zle-line-init] != ${__sidedesk_widget-none} ]]; then
    autoload -Uz add-zle-hook-widget
    add-zle-hook-widget line-init __sidedesk_reading
    typeset -g __sidedesk_widget=$widgets[zle-line-init]
  fi
  zle -N __sidedesk_sync
  zle -N __sidedesk_paste
  local keymap
  for keymap in emacs viins vicmd; do
    bindkey -M $keymap '^X^^' __sidedesk_sync
    bindkey -M $keymap '^X^]' __sidedesk_paste
  done
}
precmd_functions+=(__sidedesk_ended)
