/** Finding, starting and talking to the desk with JDK classes alone, so that a call starts fast. */
@NullMarked
package dev.sidedesk.client;

import org.jspecify.annotations.NullMarked;
