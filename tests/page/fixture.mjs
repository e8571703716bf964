// Each test gets a browser profile of its own, and fails if the console complains.
import assert from "node:assert/strict";
import test, { after } from "node:test";

import { launch, launchFirefox, newPage } from "./browser.mjs";
import { startService } from "./service.mjs";

/** Started when first wanted, and ended with the file's tests. */
function shared(start, end) {
  let started;
  after(async () => started && end(await started));
  return () => (started ??= start());
}

const chromium = shared(launch, (browser) => browser.close());
export const firefox = shared(launchFirefox, (browser) => browser.close());
const commonService = shared(startService, (service) => service.stop());

/** `device` is for Playwright, and `serve` starts the service. Only `excused` errors may occur. */
export function pageTest(name, body, options = {}) {
  const { device, browser = chromium, serve = startService, excused = /^$/ } = options;
  test(name, async () => {
    const service = await serve();
    const pages = [];
    /** `prepare` gets the page before it goes anywhere. */
    const open = async (path, prepare) => {
      const page = await newPage(await browser(), { baseURL: service.url, ...device });
      pages.push(page);
      await prepare?.(page);
      await page.goto(path);
      await page.locator("main h1, main h2").first().waitFor();
      return page;
    };
    try {
      await body(open, service);
      const errors = pages.flatMap((page) => page.errors);
      assert.deepEqual(
        errors.filter((error) => !excused.test(error)),
        [],
      );
    } finally {
      for (const page of pages) await page.context().close();
      await service.stop();
    }
  });
}

/** For a test that leaves nothing in the service, and so can share one. */
export function screenTest(name, body, options = {}) {
  const serve = async () => ({ ...(await commonService()), stop() {} });
  pageTest(name, body, { serve, ...options });
}
