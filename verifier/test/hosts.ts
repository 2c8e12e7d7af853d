import { once } from 'node:events';
import { createServer } from 'node:http';

/** A server on loopback that lasts as long as `lifetime`. It gives its address. */
export async function host(lifetime, handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  lifetime.keep({ stop: () => server.close().closeAllConnections() });
  return `http://127.0.0.1:${server.address().port}/`;
}

/** A webhook that keeps what it is sent. */
export async function webhook(lifetime) {
  const alarms = [];
  const address = await host(lifetime, async (request, response) => {
    alarms.push(JSON.parse(Buffer.concat(await request.toArray())));
    response.end();
  });
  return { address, alarms };
}
