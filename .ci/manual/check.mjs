// Checks the pages given as arguments, or all of them, several at a time.
import console from 'node:console';
import { readdirSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import process from 'node:process';
import { runExample } from './examples.mjs';
import { blocksOf, brokenLinks } from './markdown.mjs';
import { Scratch } from './scratch.mjs';

const allPages = () => ['README.md', ...readdirSync('docs').filter(name => name.endsWith('.md')).map(name => `docs/${name}`)];
const waiting = process.argv.length > 2 ? process.argv.slice(2) : allPages();
// The longest go first, so that no core is left alone with one at the end.
waiting.sort((a, b) => statSync(b).size - statSync(a).size);

function report(place, problem) {
  console.error(`FAILED ${place}: ${problem}`);
  process.exitCode = 1;
}

// A page stops at its first failure, since later blocks build on earlier ones.
async function checkPage(page) {
  for (const link of brokenLinks(page)) report(page, `the link ${link} leads nowhere`);
  const began = Date.now();
  const scratch = new Scratch();
  let place = page;
  try {
    const blocks = blocksOf(page);
    for (const block of blocks) {
      place = `${page}:${block.line}`;
      await runExample(block, scratch);
      for (const reason of block.marks['not run'] ?? []) console.log(`${place}: not run: ${reason}`);
    }
    await scratch.endPrompt();
    console.log(`${page}: ${blocks.length} blocks, ${Math.round((Date.now() - began) / 1000)} s`);
  } catch (error) {
    report(place, error.message);
  } finally {
    scratch.remove();
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, async () => {
  while (waiting.length > 0) await checkPage(waiting.shift());
}));
