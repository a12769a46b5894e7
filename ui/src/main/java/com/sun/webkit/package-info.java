/** A class that stands in for JavaFX's own of the same name, by coming first on the class path. */
@NullMarked
package com.sun.webkit;

import org.jspecify.annotations.NullMarked;
