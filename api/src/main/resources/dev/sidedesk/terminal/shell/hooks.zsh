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

# What `set -x` traces of these falls outside the marks.
__sidedesk_say() { builtin printf '\033]133;%s;%s\a' "$1" "$__sidedesk_mark" >>"$TTY" }
__sidedesk_started() { setopt local_options no_xtrace; __sidedesk_restore; __sidedesk_say C }
__sidedesk_ended() { local code=$?; setopt local_options no_xtrace; __sidedesk_say "D;$code"; __sidedesk_restore; __sidedesk_install }

__sidedesk_restore() {
  if [[ -n $__sidedesk_bang ]]; then histchars=$__sidedesk_bang; fi
  __sidedesk_bang=
}

# The line editor says when it is reading, whatever the prompt theme does to PS1.
__sidedesk_reading() {
  case $CONTEXT in
    cont) __sidedesk_say M ;;
    start) __sidedesk_say 'R;zsh'; (( ${precmd_functions[(I)__sidedesk_ended]} )) || __sidedesk_install ;;
  esac
}

# The sync key. The answer shows that all earlier input has been read. It also empties the line, turns
# history expansion off for it, and repairs hooks that were replaced.
__sidedesk_sync() {
  local code=$?
  if [[ $CONTEXT == start ]]; then
    __sidedesk_say "Y;$code"
    if [[ -n $BUFFER ]]; then zle .kill-buffer; fi
    # The option for that was read before the line editor started.
    __sidedesk_bang=${__sidedesk_bang:-$histchars}
    histchars=$'\036\035'${histchars:2}
    __sidedesk_install
  fi
  __sidedesk_reading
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
  local keymap
  for keymap in emacs viins vicmd; do
    bindkey -M $keymap '^X^^' __sidedesk_sync
    # The built-in paste, since plug-ins rewrite what the usual one gets.
    bindkey -M $keymap '^X^]' .bracketed-paste
  done
}
precmd_functions+=(__sidedesk_ended)
