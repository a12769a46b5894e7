/**
 * Commenting: picking a subject, the box for the words, and the pins. All of it lies over the tab,
 * outside any page's reach.
 */
@NullMarked
package dev.sidedesk.ui.comment;

import org.jspecify.annotations.NullMarked;
