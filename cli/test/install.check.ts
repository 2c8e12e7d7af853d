import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hashesOf, readBoothFiles } from '#voting-server/booth-files';
import { INSTALLED } from '../installation.ts';
import { scratchFolder } from './harness.ts';
import { ROOT, start, succeed } from './program.ts';

const tool = (name, args, cwd) => succeed(args, { command: [name], cwd });

describe('installed outside the checkout', function () {
  this.timeout(600_000);
  let source;

  // A repository of the files as they are now, with nothing built or installed.
  before(async () => {
    source = scratchFolder();
    const files = (await tool('git', ['ls-files', '--cached', '--others', '--exclude-standard'], ROOT)).split(
      '\n',
    );
    for (const file of files) if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(source, file));
    const author = [
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.org',
      '-c',
      'commit.gpgsign=false',
    ];
    for (const args of [
      ['init', '-q'],
      ['add', '.'],
      [...author, 'commit', '-qm', 'test'],
    ])
      await tool('git', args, source);
  });

  async function installAndRun(spec) {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'package.json'), '{"private":true}');
    await tool('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', spec], cwd);
    const options = { command: [join(cwd, 'node_modules/.bin/urnwright')], cwd };
    const quick = ['--group', '2048', '--code-servers', '1', '--json'];

    const demo = await start(['demo', '--port', '0', '--embedded-database', ...quick], options);
    const { url } = JSON.parse(demo.line);
    const [, script] = /<script [^>]*src="([^"]+)"/.exec(await (await fetch(url)).text());
    const { status } = await fetch(new URL(script, url));
    assert.deepEqual([status, (await demo.stop()).status], [200, 0]);

    // Built anew in another folder, every page is the same to the byte.
    for (const folder of [INSTALLED.booth, INSTALLED.page('trustee'), INSTALLED.page('verifier')]) {
      const installed = join(cwd, 'node_modules/urnwright', relative(ROOT, folder));
      assert.deepEqual(hashesOf(await readBoothFiles(installed)), hashesOf(await readBoothFiles(folder)));
    }

    const example = 'node_modules/urnwright/examples/club.json';
    const { record } = JSON.parse(
      await succeed(['simulate', '--election', example, '--voters', '2', '--out', 'out', ...quick], options),
    );
    assert.match(await succeed(['verify', record], options), /The record is valid/);
  }

  // Packing builds, so it is done on the copy: other tests run the checkout's build.
  async function pack() {
    await tool('npm', ['ci', '--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline'], source);
    await tool('npm', ['pack'], source);
    return join(
      source,
      readdirSync(source).find((name) => name.endsWith('.tgz')),
    );
  }

  // Side by side, since both mostly wait for npm.
  it('runs from a git URL, and from the tarball', async () => {
    const outcomes = await Promise.allSettled([
      installAndRun(`git+${pathToFileURL(source).href}`),
      pack().then(installAndRun),
    ]);
    assert.deepEqual(
      outcomes.map(({ reason }) => reason),
      [undefined, undefined],
    );
  });
});
