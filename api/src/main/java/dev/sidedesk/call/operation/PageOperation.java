package dev.sidedesk.call.operation;

/** What can be done in a page. Within a step, operations run in the order of this list. */
public sealed interface PageOperation extends Operation
    permits Emulate,
        SetSize,
        Offline,
        Mock,
        SetHeaders,
        Reset,
        Navigate,
        Go,
        WaitEdit,
        Scroll,
        Hover,
        Click,
        Drag,
        Type,
        Select,
        Upload,
        Keys,
        Script,
        PursueGoal,
        Wait,
        Check,
        Inspect,
        Read,
        Find,
        ReadLog {}
