# Read by fish after the user's own files, or sourced with the nonce in a shell that was started later.
# It marks prompts (OSC 133).
set -g __sidedesk_mark $_SIDEDESK_MARK $argv[1]
set -e _SIDEDESK_MARK

function __sidedesk_say
    set -l fish_trace
    printf '\e]133;%s;%s\a' $argv[1] $__sidedesk_mark
end

# Ends the private mode that was set for an agent's line.
function __sidedesk_release
    set -l fish_trace
    if set -q __sidedesk_private
        set -e -g fish_private_mode
        set -e __sidedesk_private
    end
end

function __sidedesk_started --on-event fish_preexec
    __sidedesk_release
    __sidedesk_say C
end

function __sidedesk_ended --on-event fish_postexec
    __sidedesk_say "D;$status"
end

# After a syntax error fish keeps the line for editing.
function __sidedesk_refused --on-event fish_posterror
    __sidedesk_release
    __sidedesk_say M
end

# `read` uses the line editor too, and must not pass for a shell that has no hooks.
function __sidedesk_asks --on-event fish_read
    __sidedesk_say Q
end

# The sync key. The answer shows that all earlier input has been read.
function __sidedesk_sync
    commandline ''
    __sidedesk_say S
end

# Enter would only add a line to an unfinished command, with no event.
function __sidedesk_enter
    # Fish drops a pasted tab, so each comes as U+E009.
    if commandline | string match -qr \ue009
        commandline --replace -- (commandline | string replace -a \ue009 \t | string collect)
    end
    commandline --is-valid 2>/dev/null
    if test $status = 2; and not string match -qr '^[12]\.|^3\.[0-3]\.' $version
        __sidedesk_say M
    else
        # Fish expands an abbreviation that the cursor touches.
        commandline --current-token | string match -qr '\\\\$'; or commandline --insert ' '
        # Private mode keeps the line out of the history file.
        if not set -q fish_private_mode
            set -g fish_private_mode 1
            set -g __sidedesk_private
        end
        commandline -f execute
    end
end

function __sidedesk_reading --on-event fish_prompt
    __sidedesk_release
    for mode in default insert replace replace_one visual
        bind -M $mode \cx\c^ __sidedesk_sync
        bind -M $mode \cx\c] __sidedesk_enter
    end
    __sidedesk_say 'R;fish'
end

function __sidedesk_cancelled --on-event fish_cancel
    __sidedesk_release
    __sidedesk_say 'R;fish'
end
