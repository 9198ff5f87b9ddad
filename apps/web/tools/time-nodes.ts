// usage: time-nodes.ts WAD OPTIONS
// For bench/web.py. At each line of input it builds the nodes in the page, and prints the milliseconds.
import { createInterface } from 'node:readline';
import { chromium } from '@playwright/test';
import { launchOptions } from './browser';
import { serveSite } from './site';

const [wad = '', options = '{}'] = process.argv.slice(2);
const site = await serveSite();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage();
// Without art, Maps has nothing to do meanwhile once it has drawn the plans.
site.broken = /freedoom/;
await page.goto(site.url);
await page.evaluate((text) => localStorage.setItem('cleave.options.nodes', text), options);
await page.getByLabel('Choose files').setInputFiles(wad);
await page.locator('.gallery > .job:not([data-state=busy])').waitFor({ state: 'attached' });

const lines = createInterface(process.stdin)[Symbol.asyncIterator]();
while (!(await lines.next()).done) {
  const milliseconds = await page.evaluate(async () => {
    const start = performance.now();
    location.hash = '#/nodes';
    while (!document.querySelector('.workbench[data-state=done]')) await new Promise((later) => setTimeout(later));
    return performance.now() - start;
  });
  await page.getByRole('link', { name: 'cleave', exact: true }).click();
  console.log(milliseconds);
}
await browser.close();
site.close();
