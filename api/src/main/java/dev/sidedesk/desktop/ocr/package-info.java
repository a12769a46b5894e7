/** Reading the text of a screen with Tesseract. */
@NullMarked
package dev.sidedesk.desktop.ocr;

import org.jspecify.annotations.NullMarked;
