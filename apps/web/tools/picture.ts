// usage: picture.ts OUT.png
// The manual's picture of the page.
import { chromium } from '@playwright/test';
import { launchOptions } from './browser';
import { serveSite } from './site';

const site = await serveSite();
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, colorScheme: 'dark' });
await page.goto(`${site.url}#/laser?sample=1&map=MAP02`);
await page.locator('button.download').waitFor();
await page.waitForTimeout(1000);
await page.screenshot({ path: process.argv[2] });
await browser.close();
site.close();
