import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'voting-client/booth',
  // Relative addresses let one host serve several elections, each under its own path.
  base: './',
  plugins: [vue({ features: { optionsAPI: false } })],
  build: {
    outDir: '../../dist/booth',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
});
