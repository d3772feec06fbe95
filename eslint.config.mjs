import js from '@eslint/js';

const scriptGlobals = `
  world step field add lattice thermalize particles particle column outside unwrapped
  spawn each eachPair move cull every force pairForce repel potential stages stage use
  near nearest within raycast distance pairs measure hash
  param params state random gaussian record view save load include print console performance
`.trim().split(/\s+/);

export default [
  { ignores: ['**/target/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  {
    files: ['**/*.js'],
    languageOptions: {
      sourceType: 'script',
      globals: Object.fromEntries(scriptGlobals.map(name => [name, 'readonly'])),
    },
  },
];
