import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { Identity } from '#election';
import { readStored } from '#office';
import type { OfficerKey } from '#office/console';
import { readIfThere } from '#verifier/folder';
import { checkPassphrase, IDENTITY_FILE, KEY_FILE, readKeyFile, saveKey, unlock } from '../party-folder.ts';

export function officerKey(dir: string): OfficerKey {
  const path = join(dir, KEY_FILE);
  return {
    identity: async () =>
      (await readStored(join(dir, IDENTITY_FILE), Identity)) ?? (await readKeyFile(dir))?.identity,
    async save(credentials, passphrase) {
      checkPassphrase(passphrase);
      if (await readIfThere(path)) await rename(path, join(dir, `former-key-${Date.now()}.json`));
      await saveKey({ dir, passphrase }, credentials);
    },
    unlock: (passphrase) => unlock({ dir, passphrase }, 'officer'),
  };
}
