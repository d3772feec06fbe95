// What is done with each kind of block.
import { runFragment } from './java.mjs';

const PROMPT = 'mote> ';

export async function runExample({ line, language, code, marks }, scratch) {
  const first = (marks.first ?? []).map(setUp => `${setUp}\n`).join('');
  for (const replacement of marks.replace ?? []) code = replaced(code, replacement);

  if (marks['not run']) {
    if (language === 'sh') await scratch.parseShell(code);
  } else if (marks.output) {
    compare(code, scratch.shellOutput);
  } else if (marks.file) {
    scratch.write(marks.file[0], code);
  } else if (marks.append) {
    scratch.write(marks.append[0], code, 'a');
  } else if (marks.java) {
    await runFragment(marks.java[0], code, scratch);
  } else if (language === 'sh') {
    await scratch.shell(first + code);
  } else if (language === 'js') {
    await runScript(`line-${line}.js`, first, code, scratch);
  } else if (language === 'text' && code.startsWith(PROMPT)) {
    if (marks.session) await scratch.startPrompt(marks.session[0]);
    await runSession(first, code, scratch);
  } else {
    throw new Error(`no way to run this '${language}' block. See .ci/manual/README.md`);
  }
}

function replaced(code, replacement) {
  const [old, fresh = ''] = replacement.split(/ =>(?: |$)/);
  if (!code.includes(old)) throw new Error(`the block has no '${old}' to replace`);
  return code.replace(old, () => fresh);
}

async function runScript(file, first, code, scratch) {
  scratch.write(file, code);
  await scratch.freshPrompt();
  const output = await scratch.type(`${first}:load ${file}\n`);
  for (const [, shown] of code.matchAll(/\/\/ prints (.*)/g)) compare(`...\n${shown}\n...\n`, output);
  await scratch.type(`{
    let steps = 0;
    try { steps = Math.max(10, world.steps - world.step); } catch { /* The example made no world. */ }
    if (steps > 0) step(steps);
  }\n`);
}

async function runSession(first, code, scratch) {
  const lines = code.split(/(?<=\n)/);
  const typed = lines.filter(line => line.startsWith(PROMPT)).map(line => line.slice(PROMPT.length));
  const shown = lines.filter(line => !line.startsWith(PROMPT)).join('');
  await scratch.type(first);
  const output = await scratch.type(typed.join(''));
  if (shown) compare(shown, output);
}

function compare(shown, output) {
  const pattern = shown.split(/(?<=\n)/)
    .map(line => (line === '...\n' ? '(?:.*\n)*' : line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')));
  if (!new RegExp(`^${pattern.join('')}$`).test(output)) throw new Error(`the page shows\n${shown}but the output is\n${output}`);
}
