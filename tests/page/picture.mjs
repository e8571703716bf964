// Takes the README's picture: a real answer, part of the way through.
import { join } from "node:path";

import { launch, newPage, paste, pick, press } from "./browser.mjs";
import { ROOT, scramble, startService } from "./service.mjs";

const [browser, service] = [await launch(), await startService()];
try {
  const page = await newPage(browser, {
    viewport: { width: 1100, height: 620 },
    reducedMotion: "reduce",
  });
  await page.goto(`${service.url}/solve`);
  await paste(page, scramble(7, 5));
  await pick(page, "Fewer turns");
  await press(page, "Solve");
  await page.locator("a.go").click();
  await page
    .locator(".chips button")
    .getByText(/^[RUF]w'?$/)
    .first()
    .click();
  await page.mouse.move(0, 0);
  await page.evaluate(() => scrollTo(0, 0));
  await page.screenshot({ path: join(ROOT, "solver/docs/page.jpg"), quality: 88 });
} finally {
  await browser.close();
  await service.stop();
}
