# Read by zsh as .zshenv. It hands back to the user's own files, then marks prompts (OSC 133).
typeset -g __sidedesk_mark=$_SIDEDESK_MARK
if (( ${+_SIDEDESK_ZDOTDIR} )); then ZDOTDIR=$_SIDEDESK_ZDOTDIR; else unset ZDOTDIR; fi
[[ $_SIDEDESK_FILES == none ]] && unsetopt rcs
unset _SIDEDESK_MARK _SIDEDESK_ZDOTDIR _SIDEDESK_FILES
[[ -o rcs && -r ${ZDOTDIR:-$HOME}/.zshenv ]] && source "${ZDOTDIR:-$HOME}/.zshenv"

__sidedesk_ended() { printf '\033]133;D;%s;%s\a' $? $__sidedesk_mark }
__sidedesk_started() { printf '\033]133;C;%s\a' $__sidedesk_mark }

# The line editor says when it is reading, whatever the prompt theme does to PS1.
__sidedesk_reading() {
  if [[ $CONTEXT == cont ]]; then
    printf '\033]133;M;%s\a' $__sidedesk_mark
  elif [[ $CONTEXT == start ]]; then
    printf '\033]133;B;%s\a' $__sidedesk_mark
  fi >$TTY
}

# Runs at the first prompt, after the user's files.
__sidedesk_install() {
  precmd_functions=(__sidedesk_ended ${precmd_functions:#__sidedesk_install})
  preexec_functions+=(__sidedesk_started)
  # zsh prints this after output that lacks a line break, before any hook runs.
  PROMPT_EOL_MARK=$'%{\033]133;Z;'$__sidedesk_mark$'\a%}'${PROMPT_EOL_MARK-%B%S%#%s%b}
  zmodload zsh/zle
  autoload -Uz add-zle-hook-widget
  add-zle-hook-widget line-init __sidedesk_reading
}
precmd_functions+=(__sidedesk_install)
