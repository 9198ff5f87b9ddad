import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  publicDir: 'generated/public',
  worker: { format: 'es' },
  build: { target: 'es2022', outDir: '../../build/web', emptyOutDir: true, assetsInlineLimit: 0 },
});
