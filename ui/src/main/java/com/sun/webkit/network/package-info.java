/** Classes that stand in for JavaFX's own of the same names, by coming first on the class path. */
@NullMarked
package com.sun.webkit.network;

import org.jspecify.annotations.NullMarked;
