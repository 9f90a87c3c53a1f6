package dev.twofold.runtime;

import static dev.twofold.runtime.Fixtures.PATIENCE;
import static dev.twofold.runtime.Fixtures.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;

class StatusPageTest extends StoreFixture {
  private static final String MARKUP = "<img id=injected src=x onerror=alert(1)>";

  private ChromeDriver browser;

  @Override
  Twofold.Builder onStore() {
    return Twofold.builder();
  }

  @BeforeEach
  void openBrowser(@TempDir Path profile) {
    browser = Browser.open(profile);
  }

  @AfterEach
  void closeBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  /** One script finds and reads the element, since a refresh may replace it in between. */
  private void see(String selector, String... texts) {
    await()
        .pollInterval(Duration.ofMillis(50))
        .untilAsserted(() ->
            assertThat(
                    (String)
                        browser.executeScript(
                            "return document.querySelector(arguments[0])?.innerText ?? ''",
                            selector))
                .contains(texts));
    assertThat(browser.findElements(By.id("injected"))).isEmpty();
  }

  private void click(String text) {
    await()
        .ignoreExceptions()
        .untilAsserted(() -> browser.findElement(By.xpath("//*[text()='" + text + "']")).click());
  }

  @Test
  void anOperatorFindsAFaultAndBrowsesStatesWhoseMarkupStaysText() {
    events.append("account-" + MARKUP, "Noted", "{\"amount\":3,\"text\":\"" + MARKUP + "\"}");
    IntStream.range(10, 40).forEach(i -> add("k" + i, i));
    events.append("account-k" + MARKUP, "Failed", "{\"text\":\"" + MARKUP + "\",\"n\":1.50}");
    add("k10", 1);
    Twofold twofold =
        open(
            new Accounts(),
            b -> b.projection(new Accounts().with(a -> a.name = "parks")).parkFailures("parks"));
    URI page = twofold.serveHttp(0);
    twofold.start().awaitCaughtUp(PATIENCE, "parks");
    browser.get(page + "#accounts");

    see("#summary", "2 projections, 1 in trouble");
    see("#heading", "accounts", "faulted");
    see("#trouble", "overdrawn", "0@account-k" + MARKUP, "\"text\": \"" + MARKUP, "1.50");
    see("#figures", "Position\n31", "Events behind\n2", "Rows\n31");
    see(".rows", "account-" + MARKUP);
    see(".viewer", "\"note\": \"" + MARKUP + "\"");
    click("Next");
    see(".viewer", "\"total\": 34");
    browser.findElement(By.cssSelector("input")).sendKeys("account-k2");
    see(".viewer", "\"total\": 20");
    click("account-k22");
    see(".viewer", "\"total\": 22");
    click("Script");
    see("#panel", "</pre><img", "fromCategory");

    click("parks");
    see("#heading", "parks", "live");
    click("Parked events");
    see("#panel", "account-k" + MARKUP, "overdrawn");
    click("Event types");
    see("#panel", "Added\t31");
    add("new", 1);
    see("#figures", "Position\n34", "Events behind\n0", "Parked\n1");
    assertThat(browser.findElements(By.cssSelector(".chart.lag polyline"))).isNotEmpty();

    assertThat(
            (List<?>)
                browser.executeScript(
                    "return performance.getEntriesByType('resource').map(r => r.name)"))
        .isNotEmpty()
        .allSatisfy(address -> assertThat((String) address).startsWith(page.toString()));
    assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    twofold.close();
    see("#banner", "out of date");
  }
}
