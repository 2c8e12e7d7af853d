import files from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import type { BallotBox } from './context.ts';

/** The folders of the built pages. */
export interface PageFolders {
  readonly booth: string;
  readonly publicPage?: string;
  readonly offlineVerifier?: string;
}

export async function servePages(app: FastifyInstance, _box: BallotBox, folders: PageFolders): Promise<void> {
  await app.register(files, { root: folders.booth, wildcard: false });
}
