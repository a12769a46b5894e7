/** A tab's present engine, and the settings that the next one is made with. */
@NullMarked
package dev.sidedesk.page.host;

import org.jspecify.annotations.NullMarked;
