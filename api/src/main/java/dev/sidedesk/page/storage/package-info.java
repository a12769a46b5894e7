/** Carries Web Storage between the engines, which each keep their own. */
@NullMarked
package dev.sidedesk.page.storage;

import org.jspecify.annotations.NullMarked;
