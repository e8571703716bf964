// Each test gets a service and a browser profile of its own, and fails if the console complains.
import assert from "node:assert/strict";
import test, { after } from "node:test";

import { launch, newPage } from "./browser.mjs";
import { startService } from "./service.mjs";

const browser = await launch();
after(() => browser.close());

/** `device` is for Playwright, and `serve` starts the service. Only `excused` errors may occur. */
export function pageTest(name, body, { device, serve = startService, excused = /^$/ } = {}) {
  test(name, async () => {
    const service = await serve();
    const pages = [];
    const open = async (path) => {
      pages.push(await newPage(browser, { baseURL: service.url, ...device }));
      await pages.at(-1).goto(path);
      await pages.at(-1).locator("main h1, main h2").first().waitFor();
      return pages.at(-1);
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
