package dev.sidedesk.app;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.sidedesk.page.PageTab;
import dev.sidedesk.protocol.Released;
import dev.sidedesk.secret.Secrets;
import dev.sidedesk.tab.StepContext;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses ALL =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.sidedesk");

  private static final DescribedPredicate<JavaClass> RELEASED =
      DescribedPredicate.describe(
          "released in another layer's package",
          type ->
              type.isAnnotatedWith(Released.class)
                  || type.getEnclosingClass()
                      .filter(outer -> outer.isAnnotatedWith(Released.class))
                      .isPresent());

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
        .resideInAnyPackage("dev.sidedesk.ui.window", "dev.sidedesk.ui.preview")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(Chromium|WebView)Engine")
        .check(ALL);
  }

  @Test
  void packagesFormNoCycle() {
    slices()
        .matching("dev.sidedesk.(**)")
        .should()
        .beFreeOfCycles()
        .ignoreDependency(RELEASED, alwaysTrue())
        .ignoreDependency(alwaysTrue(), RELEASED)
        .because("each part must be understood without those above it")
        .check(ALL);
  }

  @Test
  void theApiKnowsNoView() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.sidedesk.ui..", "dev.sidedesk.app..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javafx..", "dev.sidedesk.ui..", "dev.sidedesk.app..")
        .because("a tab works in full with no view")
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
  void tabsDoNotKnowTheDesk() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.sidedesk.page..", "dev.sidedesk.terminal..", "dev.sidedesk.net..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.sidedesk.desk", "dev.sidedesk.server")
        .because("only the one route checks owners and the person's control")
        .check(ALL);
  }

  @Test
  void theKeeperKnowsNoTab() {
    noClasses()
        .that()
        .resideInAPackage("dev.sidedesk.keeper")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.sidedesk.tab", "dev.sidedesk.terminal..")
        .because("it outlives desks, also of other versions")
        .check(ALL);
  }
}
