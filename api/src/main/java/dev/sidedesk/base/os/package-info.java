/**
 * What the operating system says of processes, ports and programs. Only this package reads /proc.
 */
@NullMarked
package dev.sidedesk.base.os;

import org.jspecify.annotations.NullMarked;
