/** What the person does in a page: their steps for the record, and what they point at. */
@NullMarked
package dev.sidedesk.page.person;

import org.jspecify.annotations.NullMarked;
