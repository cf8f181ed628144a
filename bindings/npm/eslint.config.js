import studio from '../../apps/studio/eslint.config.js';

const readonly = (...names) => Object.fromEntries(names.map((name) => [name, 'readonly']));
// The studio's rules for its sources hold for all the TypeScript here.
const isForSources = ({ files }) => JSON.stringify(files ?? []).includes('src/');

export default [
  { ignores: ['dist', 'src/generated', 'tests/consumer'] },
  ...studio.map((entry) => (isForSources(entry) ? { ...entry, files: ['{src,example}/*.ts'] } : entry)),
  {
    files: ['{example,tests}/**/*.js'],
    languageOptions: {
      globals: readonly('console', 'process', 'URL', 'WebAssembly', 'Worker', 'document', 'fetch', 'postMessage'),
    },
  },
];
