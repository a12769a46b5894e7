package dev.sidedesk.workflow.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sidedesk.base.Failure;
import dev.sidedesk.base.Text;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Replays as the JUnit XML that CI services read. */
final class JUnitReport {
  private JUnitReport() {}

  static String of(List<Outcome> outcomes, UnaryOperator<String> redaction) {
    UnaryOperator<String> safe =
        text -> Text.clean(redaction.apply(text)).replaceAll("[\uFFFE\uFFFF]", "");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      XMLStreamWriter xml =
          XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, "UTF-8");
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuites");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "flows");
      xml.writeAttribute("tests", "" + outcomes.size());
      xml.writeAttribute(
          "failures", "" + outcomes.stream().filter(outcome -> outcome.failure() != null).count());
      xml.writeAttribute("skipped", "" + outcomes.stream().filter(Outcome::isSkipped).count());
      for (Outcome outcome : outcomes) {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "flows");
        xml.writeAttribute("name", safe.apply(outcome.name()));
        xml.writeAttribute("time", String.format(Locale.ROOT, "%.3f", outcome.seconds()));
        xml.writeStartElement(
            outcome.failure() != null ? "failure" : outcome.isSkipped() ? "skipped" : "system-out");
        if (outcome.failure() instanceof Failure failure) {
          xml.writeAttribute("type", failure.code().wire());
          xml.writeAttribute("message", Text.line(safe.apply(failure.getMessage()), 300));
        }
        xml.writeCharacters(safe.apply(outcome.summary()));
        xml.writeEndElement();
        xml.writeEndElement();
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return bytes.toString(UTF_8) + "\n";
  }
}
