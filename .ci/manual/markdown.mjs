// Finds a page's code blocks and links.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const MARKS = ['output', 'file', 'append', 'first', 'replace', 'session', 'java', 'not run'];
const COMMENT = /<!--((?:(?!-->)[^])*)-->/g;
const BLOCK = new RegExp(`(?<comments>(?:^ *${COMMENT.source}\n)*)^ *(?<fence>\`{3,}|~{3,})(?<language>.*)\n(?<code>[^]*?)^ *\\k<fence>$`, 'gm');

function marksOf(comments) {
  const marks = {};
  for (const [, comment] of comments.matchAll(COMMENT)) {
    const [, name, value] = /^([^:]*):?([^]*)$/.exec(comment).map(part => part.trim());
    if (!MARKS.includes(name)) throw new Error(`unknown mark '${name}'`);
    if (!value && name !== 'output') throw new Error(`the mark '${name}' needs a colon and a value`);
    (marks[name] ??= []).push(value);
  }
  return marks;
}

export function blocksOf(page) {
  const text = readFileSync(page, 'utf8');
  return [...text.matchAll(BLOCK)].map(({ index, groups: { comments, language, code } }) => (
    { line: text.slice(0, index + comments.length).split('\n').length, language, code, marks: marksOf(comments) }));
}

const proseOf = page => readFileSync(page, 'utf8').replace(BLOCK, '');

// As GitHub makes them from headings.
const anchorsOf = page => [...proseOf(page).matchAll(/^#+ (.*)$/gm)]
  .map(([, heading]) => heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-'));

export function brokenLinks(page) {
  const links = [...proseOf(page).matchAll(/\]\(([^)\s]+)\)|src="([^"]+)"/g)].map(([, link, image]) => link ?? image);
  return links.filter(link => {
    if (/^https?:/.test(link)) return false;
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
}
