import type { Engine } from '../engine/engine';
import type { Jobs } from '../engine/jobs';
import { download } from '../project/project';

/** Runs the commands in turn, and downloads the file that they write to the path which they are given. */
export function exportWith(engine: Engine, jobs: Jobs, name: string, commands: (path: string) => string[][]) {
  jobs.run('Exporting', async () => {
    for (const words of commands(`/tmp/${name}`)) await engine.command(words);
    download(name, await engine.take(`/tmp/${name}`));
  });
}
