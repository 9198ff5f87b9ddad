// `./dev browser` runs these, with CLEAVE set to the command-line program.
import { defineConfig } from '@playwright/test';
import { launchOptions } from './tools/browser';

export default defineConfig({
  testDir: 'tests',
  outputDir: '../../build/web-tests',
  preserveOutput: 'failures-only',
  timeout: 300_000,
  expect: { timeout: 90_000 },
  workers: 1,
  reporter: 'list',
  use: { actionTimeout: 90_000, viewport: { width: 1280, height: 800 }, launchOptions },
});
