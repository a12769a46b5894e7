package dev.sidedesk.app;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.targetOwner;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.fasterxml.jackson.databind.JsonNode;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.sidedesk.call.Request;
import dev.sidedesk.desk.Desk;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.security.secret.Secrets;
import dev.sidedesk.tab.StepContext;
import dev.sidedesk.ui.terminal.TerminalAccess;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> ROOMS =
      Stream.of(
              "client base call security record tab terminal page desktop workflow desk ui app"
                  .split(" "))
          .map(room -> "dev.sidedesk." + room + "..")
          .toList();

  private static final JavaClasses ALL =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.sidedesk");

  @Test
  void handlersDoNotCallBackIntoTheirTab() {
    noClasses()
        .that()
        .resideInAPackage("dev.sidedesk.page.*")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(PageTab.class)
        .because("a handler takes a context and returns a result")
        .check(ALL);
  }

  @Test
  void secretsAreFilledInOnlyOnTheRoute() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(StepContext.class)
        .should()
        .callMethod(Secrets.class, "reveal", String.class, String.class)
        .check(ALL);
  }

  @Test
  void theWindowAsksAnEngineWhatItCanDo() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.sidedesk.ui.window..", "dev.sidedesk.ui.preview")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(Chromium|WebView)Engine")
        .check(ALL);
  }

  @Test
  void viewsTakeATerminalsLockOnlyOffTheFxThread() {
    noClasses()
        .that()
        .resideInAPackage("dev.sidedesk.ui..")
        .and()
        .doNotBelongToAnyOf(TerminalAccess.class)
        .should()
        .accessTargetWhere(
            target(
                    nameMatching(
                        "locked|withPrompts|state|noteUnreadInput|personTyped|fitView|report|printedSince"))
                .and(targetOwner(resideInAPackage("dev.sidedesk.terminal"))))
        .because("the FX thread never waits")
        .check(ALL);
  }

  @Test
  void packagesFormNoCycle() {
    slices()
        .matching("dev.sidedesk.(**)")
        .should()
        .beFreeOfCycles()
        .because("each part must be understood without those above it")
        .check(ALL);
  }

  @Test
  void eachRoomImportsOnlyThoseBeforeIt() {
    for (int room = 0; room < ROOMS.size() - 1; room++)
      noClasses()
          .that()
          .resideInAPackage(ROOMS.get(room))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(ROOMS.subList(room + 1, ROOMS.size()).toArray(String[]::new))
          .check(ALL);
  }

  @Test
  void everyClassIsInARoom() {
    classes().should().resideInAnyPackage(ROOMS.toArray(String[]::new)).check(ALL);
  }

  @Test
  void theApiKnowsNoView() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.sidedesk.ui..", "dev.sidedesk.app..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("javafx..")
        .because("a tab works in full with no view")
        .check(ALL);
  }

  @Test
  void callsAreParsedOnlyAtTheEdge() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.sidedesk.app..")
        .and()
        .doNotBelongToAnyOf(Desk.class)
        .should()
        .callMethod(Request.class, "parse", JsonNode.class)
        .because("inside the desk, calls are typed")
        .check(ALL);
  }

  @Test
  void onlyTheWebViewEngineTouchesInternals() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.sidedesk.ui.webview")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("com.sun.webkit..", "com.sun.javafx..", "com.sun.glass..")
        .because("an upgrade of JavaFX should break one place")
        .check(ALL);
  }

  @Test
  void theClientNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("dev.sidedesk.client")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("java..", "com.sun.security..", "org.jspecify..", "dev.sidedesk.client")
        .because("every library adds to each call's start")
        .check(ALL);
  }

  @Test
  void theKeeperKnowsNoTab() {
    noClasses()
        .that()
        .resideInAPackage("dev.sidedesk.terminal.keeper")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.sidedesk.tab", "dev.sidedesk.call..")
        .because("it outlives desks, also of other versions")
        .check(ALL);
  }
}
