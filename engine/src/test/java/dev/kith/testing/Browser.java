package dev.kith.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, which can resolve no host. */
public final class Browser implements AutoCloseable {
  private final ChromeDriver driver;

  /** Skips the test where Chromium is missing, unless -Dkith.browser.required says to fail. */
  public Browser() {
    Optional<File> chromium = onPath("chromium").or(() -> onPath("chromium-browser"));
    Optional<File> chromeDriver = onPath("chromedriver");
    assumeTrue(
        Boolean.getBoolean("kith.browser.required")
            || (chromium.isPresent() && chromeDriver.isPresent()),
        "chromium and chromedriver are not both on the PATH");
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(chromium.orElseThrow())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-dev-shm-usage",
                "--disable-component-update",
                "--host-resolver-rules=MAP * ~NOTFOUND");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability(
        ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(chromeDriver.orElseThrow())
                .build(),
            options);
  }

  private static Optional<File> onPath(String program) {
    return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
        .map(folder -> Path.of(folder, program))
        .filter(Files::isExecutable)
        .map(Path::toFile)
        .findFirst();
  }

  public void open(Path page, int width) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    driver.get(page.toUri().toString());
    run("await drawn();");
  }

  /** Runs the body of an async function, in which {@code await drawn()} waits for the charts. */
  @CanIgnoreReturnValue
  public Object run(String script) {
    return driver.executeScript(
        "const drawn = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));"
            + "return (async () => {"
            + script
            + "})();");
  }

  /** Moves the mouse to the middle of the element that a script returns. */
  public void hover(String script) {
    Object place =
        run(
            "const element = (() => {"
                + script
                + "})(); element.scrollIntoView({block: 'center'}); await drawn();"
                + "const box = element.getBoundingClientRect();"
                + "return [box.x + box.width / 2, box.y + box.height / 2];");
    List<?> xy = (List<?>) place;
    driver.executeCdpCommand(
        "Input.dispatchMouseEvent", Map.of("type", "mouseMoved", "x", xy.get(0), "y", xy.get(1)));
    run("await drawn();");
  }

  /** Since the last call, the console is empty and nothing but this page was asked for. */
  public void assertQuietAndOffline(Path page) {
    assertThat(driver.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    List<String> requests =
        driver.manage().logs().get(LogType.PERFORMANCE).getAll().stream()
            .map(Browser::event)
            .filter(event -> event.get("method").getAsString().equals("Network.requestWillBeSent"))
            .map(event -> event.getAsJsonObject("params").getAsJsonObject("request"))
            .map(request -> request.get("url").getAsString())
            .filter(url -> !url.equals("data:,"))
            .toList();
    assertThat(requests).containsOnly(page.toUri().toString());
  }

  private static JsonObject event(LogEntry entry) {
    return JsonParser.parseString(entry.getMessage()).getAsJsonObject().getAsJsonObject("message");
  }

  @Override
  public void close() {
    driver.quit();
  }
}
