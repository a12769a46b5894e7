package dev.sidedesk.call.operation;

/** What can be done on a desktop. Within a step, operations run in the order of this list. */
public sealed interface DesktopOperation extends Operation
    permits SetSize,
        Launch,
        Focus,
        SetClipboard,
        Hover,
        Scroll,
        Click,
        Drag,
        Type,
        Keys,
        Wait,
        Read,
        Find,
        ReadClipboard {}
