// The folder in which one page's examples run, with its shell and its prompt.
import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import process from 'node:process';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const END = 'end of the example';
const PATIENCE = '300'; // Seconds, so that a hang fails.

// Lets more ranks than cores run, as root, with no network.
const MPI = {
  OMPI_ALLOW_RUN_AS_ROOT: '1',
  OMPI_ALLOW_RUN_AS_ROOT_CONFIRM: '1',
  OMPI_MCA_rmaps_base_oversubscribe: '1',
  PRTE_MCA_rmaps_default_mapping_policy: ':oversubscribe',
  OMPI_MCA_btl: 'self,vader',
  OMPI_MCA_pml: 'ob1',
  UCX_TLS: 'self,sm',
};

export class Scratch {
  #root = mkdtempSync(join(tmpdir(), 'mote-manual-'));
  #folder = join(this.#root, 'work');
  #prompt;
  shellOutput = '';

  constructor() {
    mkdirSync(this.#folder);
    mkdirSync(join(this.#root, 'bin'));
    for (const link of ['bin/mote', 'work/mote']) symlinkSync(resolve('mote'), join(this.#root, link));
    symlinkSync(resolve('scripts'), join(this.#folder, 'scripts'));
  }

  write(name, content, flag = 'w') {
    const path = join(this.#folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { flag });
  }

  #start(options, code) {
    const env = {
      ...process.env,
      ...MPI,
      PATH: `${join(this.#root, 'bin')}:${process.env.PATH}`,
      MOTE_HOME: join(this.#root, 'home'),
      CHECKOUT: resolve(),
      BROWSER: 'none',
    };
    const child = spawn('timeout', [PATIENCE, 'sh', options, code], { cwd: this.#folder, env });
    child.stdin.on('error', () => {}); // Its early end is reported with its output.
    return { child, status: new Promise(done => child.on('close', done)) };
  }

  async #run(options, code) {
    const { child, status } = this.#start(options, code);
    child.stdin.end();
    const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr)]);
    if (await status !== 0 || /^warning/m.test(errors)) throw new Error(`status ${await status}\n${output}${errors}`);
    return output;
  }

  async parseShell(code) {
    await this.#run('-nc', code);
  }

  async shell(code) {
    const note = join(this.#root, 'folder');
    this.shellOutput = await this.#run('-euc', `${code}\npwd >'${note}'`);
    this.#folder = readFileSync(note, 'utf8').trimEnd();
    if (this.#prompt) this.#prompt.stale = true;
  }

  async startPrompt(options = '') {
    await this.endPrompt();
    const { child, status } = this.#start('-c', `exec mote ${options} 2>&1`);
    this.#prompt = { child, status, lines: createInterface(child.stdout)[Symbol.asyncIterator]() };
    await this.type('');
  }

  // Resetting is quicker than starting, but a shell block may have installed a plugin or changed the folder.
  async freshPrompt() {
    await (this.#prompt && !this.#prompt.stale ? this.type(':reset\n') : this.startPrompt());
  }

  // Gives all that the entries print.
  async type(entries) {
    if (!this.#prompt) await this.startPrompt();
    this.#prompt.child.stdin.write(`${entries}console.log('${END}')\n`);
    let output = '';
    for (;;) {
      const { value, done } = await this.#prompt.lines.next();
      if (done) throw new Error(`the prompt ended early\n${output}`);
      if (value === END) break;
      output += `${value}\n`;
    }
    if (/^(warning|error)/m.test(output)) throw new Error(output);
    return output;
  }

  async endPrompt() {
    if (!this.#prompt) return;
    const { child, status } = this.#prompt;
    this.#prompt = undefined;
    child.stdin.end();
    if (await status !== 0) throw new Error(`the prompt ended with status ${await status}`);
  }

  remove() {
    this.#prompt?.child.kill();
    rmSync(this.#root, { recursive: true, force: true });
  }
}
