// For the viewer in the pages that `--preview` and `--record` write. It is JavaScript with JSDoc types.

import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';
import studio from './eslint.config.js';

export default defineConfig(js.configs.recommended, ts.configs.strictTypeChecked, {
  languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: process.cwd() } },
  // tsc knows the browser's globals, and checks them.
  rules: { ...studio.findLast(({ rules }) => rules?.['no-restricted-syntax']).rules, 'no-undef': 'off' },
});
