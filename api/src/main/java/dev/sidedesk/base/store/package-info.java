/** What is kept on disk: where it lies, and files that are written whole or not at all. */
@NullMarked
package dev.sidedesk.base.store;

import org.jspecify.annotations.NullMarked;
