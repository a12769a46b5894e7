package dev.sidedesk.base;

/** What the pointer does in one event. A drag is a move with a button held. */
public enum Motion {
  MOVE,
  PRESS,
  RELEASE,
  DRAG
}
