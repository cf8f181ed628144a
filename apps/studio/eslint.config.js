import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const readonly = (...names) => Object.fromEntries(names.map((name) => [name, 'readonly']));

export default defineConfig(
  js.configs.recommended,
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // Names from a level must stay text.
      'no-restricted-syntax': [
        'error',
        {
          selector: ':matches(Identifier, JSXIdentifier)[name=/(inner|outer|Adjacent|SetInner)HTML$/]',
          message: 'Build elements, not markup.',
        },
      ],
    },
  },
  { files: ['bridge/*.js'], languageOptions: { globals: readonly('addToLibrary', 'Module') } },
  { files: ['*.js', 'tests/*.js'], languageOptions: { globals: readonly('process', 'URL', 'Buffer') } },
);
