package dev.sidedesk.app.page;

import dev.sidedesk.app.harness.WithSharedBrowser;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Waits, {@code find} and targets take a text as the outline prints it, as it is drawn, and as the
 * source spells it.
 */
class SpellingTest extends WithSharedBrowser {
  @Test
  void aButtonsWordsStandApartFromTheirNeighbours() {
    agent.page("<li><span>Du</span>ne<button>Finish</button><button>Drop</button></li>");
    agent.act("`wait_match`:`Dune Finish Drop`,`timeout`:1").ok();
  }

  @Test
  void everySpellingOfWhatShowsIsThere() {
    agent.page(
        """
        <style>.up { text-transform: uppercase } #s::before { content: "Syncing now" }</style>
        <button class=up>Add a row</button><p class=up>All saved</p><p class=up>Straße frei</p><p class=up lang=tr>iptal edildi</p>
        <p style="text-transform:capitalize">two words</p><p id=s></p><p>Re&shy;check</p><button aria-label="Close panel">x</button>
        <div role=progressbar aria-label=Uploading style=height:9px></div><p id=h></p>
        <script>h.attachShadow({mode: 'open'}).innerHTML = '<input value="in the shadow">'</script>\
        """);
    for (String text :
        List.of(
            "ALL SAVED",
            "All saved",
            "ADD A ROW",
            "Add a row",
            "STRASSE FREI",
            "İPTAL EDİLDİ",
            "Two Words",
            "Syncing now",
            "Recheck",
            "Close panel",
            "Uploading",
            "in the shadow")) {
      agent.act("`wait_for`:%s,`timeout`:1,`snapshot`:`none`", text).ok();
      agent.act("`wait_gone`:%s,`timeout`:0.01,`snapshot`:`none`", text).failed("timeout");
    }
    agent.act("`wait_match`:`ALL S.VED`").ok();
    agent.act("`wait_gone`:`all saved`").ok();
    for (String text :
        List.of("ALL SAVED", "Add a row", "STRASSE FREI", "İPTAL EDİLDİ", "Recheck")) {
      agent.act("`find`:%s", text).says("is in 1 of");
      agent.act("`hover`:%s,`snapshot`:`none`", "text=" + text).ok();
    }
    agent.act("`hover`:`text=Syncing now`").ok();
    agent.act("`script`:`document.querySelector('p').remove()`,`wait_gone`:`ALL SAVED`").ok();
  }

  @Test
  void eitherSpellingIsAnExactName() {
    agent.page("<button style=text-transform:uppercase>Save</button><button>save</button>");
    for (String target : List.of("button \"Save\"", "button \"SAVE\"", "text=Save", "text=SAVE"))
      agent.click(target).ok().says("Clicked e1");
    agent.click("button \"save\"").ok().says("Clicked e2");
  }
}
