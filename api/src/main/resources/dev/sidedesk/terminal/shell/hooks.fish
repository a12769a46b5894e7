# Read by fish after the user's own files. It marks prompts (OSC 133).
set -g __sidedesk_mark $_SIDEDESK_MARK
set -e _SIDEDESK_MARK

function __sidedesk_started --on-event fish_preexec
    printf '\e]133;C;%s\a' $__sidedesk_mark
end

function __sidedesk_ended --on-event fish_postexec
    printf '\e]133;D;%s;%s\a' $status $__sidedesk_mark
end

# After a syntax error fish keeps the line for editing.
function __sidedesk_refused --on-event fish_posterror
    printf '\e]133;M;%s\a' $__sidedesk_mark
end

function __sidedesk_reading --on-event fish_prompt --on-event fish_cancel
    printf '\e]133;R;%s\a' $__sidedesk_mark
end
