import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

const RESTART_PAUSE = 200;

/** Starts a child again whenever it ends, as systemd would. It signals only children that it started. */
export function keepAlive(launch) {
  let child, stopping;
  const running = (async () => {
    for (; !stopping; await sleep(RESTART_PAUSE)) await once((child = launch()), 'exit');
  })();
  return {
    /** False if there was nothing to kill just now. */
    kill: () => child.kill('SIGKILL'),
    stop(signal = 'SIGTERM') {
      stopping = true;
      child.kill(signal);
      return running;
    },
  };
}
