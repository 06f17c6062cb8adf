// Opens the page in headless Chromium on SwiftShader, and fails unless it passes its own checks.
//
//   node check.mjs CHROMIUM URL SCREENSHOT.png

import { chromium } from "playwright-core";

const FLAGS = [
  "--enable-unsafe-webgpu",
  "--enable-unsafe-swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--use-angle=swiftshader",
  // The page needs no host but its own, so the browser is given no other.
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
const PATIENCE_MS = 300_000;

const [executablePath, url, screenshot] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: FLAGS });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  /** @type {string[]} */
  const faults = [];
  // WebGPU reports an error that nothing caught, and a shader's warnings, as console warnings.
  page.on("console", (message) => {
    if (["warning", "error"].includes(message.type())) faults.push(message.text());
  });
  // After a panic the page gives no verdict.
  const crashed = new Promise((resolve) => page.on("pageerror", (error) => resolve(faults.push(error.message))));

  await page.goto(url);
  await Promise.race([crashed, page.waitForFunction(() => !document.querySelector("output:not([data-verdict])"))]);
  await page.screenshot({ path: screenshot, fullPage: true });

  const adapter = await page.textContent("#adapter");
  console.log(`Chromium ${browser.version()}. ${adapter}`);
  if (!adapter.includes("swiftshader")) faults.push("the adapter is not SwiftShader");
  for (const section of await page.locator("section").all()) {
    const output = section.locator("output");
    const [id, verdict] = [await section.getAttribute("id"), await output.getAttribute("data-verdict")];
    console.log(`${id}: ${verdict}. ${await output.textContent()}`);
    if (verdict !== "passed" && verdict !== "left out") faults.push(`${id} did not pass`);
  }
  for (const fault of faults) console.error(`fault: ${fault}`);
  process.exitCode = faults.length === 0 ? 0 : 1;
} finally {
  await browser.close();
}
