package dev.sidedesk.call.operation;

/** What can be done in a terminal. Within a step, operations run in the order of this list. */
public sealed interface TerminalOperation extends Operation
    permits SetSize, Input, Run, Keys, PursueGoal, Wait, Read, Find {}
