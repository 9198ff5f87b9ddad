// What the tests of the pages share. .ci/pages sets CLEAVE and CHROMIUM.
'use strict';
const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { after, test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { chromium } = require('playwright-core');

const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'cleave-pages-'));
const inScratch = (name) => path.join(scratch, name);
const urlOf = (name) => pathToFileURL(inScratch(name)).href;
fs.writeFileSync(inScratch('elsewhere.html'), '<title>Elsewhere</title>');

// Playwright turns the back-forward cache off, so Back loads a page afresh, as it does once a page has left that cache.
const launched = chromium.launch({ executablePath: process.env.CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
after(async () => {
  await (await launched).close();
  fs.rmSync(scratch, { recursive: true });
});

// Runs it in the scratch folder. Errors in the maps are no failure.
function cleave(...words) {
  const { status, stderr } = spawnSync(process.env.CLEAVE, words, { cwd: scratch, encoding: 'utf8' });
  assert.ok(status === 0 || status === 1, stderr);
}

// A test in a window of its own, which also fails if the page throws or loads anything.
function pageTest(name, file, device, body) {
  test(name, async () => {
    const context = await (await launched).newContext(device);
    const problems = [];
    context.on('weberror', (error) => problems.push(error.error().stack));
    context.on('request', (request) => { if (!request.isNavigationRequest()) problems.push(request.url()); });
    try {
      const page = await context.newPage();
      await page.goto(urlOf(file));
      await body(page);
      assert.deepEqual(problems, []);
    } finally {
      await context.close();
    }
  });
}

// Calls `check` after Back, after a reload, and on the address opened as a link.
async function afterEachReturn(page, check) {
  const link = page.url();
  await page.goto(urlOf('elsewhere.html'));
  await page.goBack();
  await check(page, 'Back');
  await page.reload();
  await check(page, 'a reload');
  const other = await page.context().newPage();
  await other.goto(link);
  await check(other, 'a link');
}

// Each step is where all the fingers are.
async function touch(page, steps) {
  const session = await page.context().newCDPSession(page);
  const send = (type, fingers) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
  for (const [index, fingers] of steps.entries()) await send(index === 0 ? 'touchStart' : 'touchMove', fingers);
  await send('touchEnd', []);
}

const nextFrames = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function assertFitsWidth(page) {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth) <= page.viewportSize().width, 'too wide');
}

module.exports = { DESKTOP, PHONE, afterEachReturn, assertFitsWidth, cleave, inScratch, nextFrames, pageTest, touch };
