<script setup lang="ts">
import type { OfficeView } from '#office/console';
import { ref, shallowRef } from 'vue';
import TextField from '../../common/TextField.vue';
import { ask, type Output } from '../api.ts';
import { useAsked } from '../asked.ts';
import ActionButton from '../parts/ActionButton.vue';
import ActionForm from '../parts/ActionForm.vue';
import CharterFacts from '../parts/CharterFacts.vue';

const { office } = defineProps<{ office: OfficeView }>();
const servers = useAsked('servers', undefined, 3000);
const [port, address] = [ref(''), ref(office.address ?? '')];
const byHand = shallowRef<Output<'serverCommand'>>();

async function showCommand(): Promise<void> {
  byHand.value = await ask('serverCommand', {});
}
</script>

<template>
  <CharterFacts :office="office" />
  <template v-if="servers?.own">
    <p v-if="servers.running" class="success">
      The servers run at {{ servers.running }} for as long as the console does.
    </p>
    <ActionForm
      v-else
      :work="() => ask('startServers', { port: port || String(servers?.port) })"
      action="Start the servers"
    >
      <TextField
        v-model="port"
        label="Port (optional)"
        :hint="`It is ${servers.port} unless you say otherwise.`"
        class="number"
        inputmode="numeric"
      />
    </ActionForm>
    <details>
      <summary>What they report, and how to run them without the console</summary>
      <pre>{{ servers.reports.join('\n') }}</pre>
      <pre v-if="byHand">{{ `${byHand.command}\nPassphrase: ${byHand.passphrase}` }}</pre>
      <ActionButton v-else secondary :work="showCommand">Show the command and its passphrase</ActionButton>
    </details>
  </template>
  <p v-else-if="servers && !office.address">Have the servers’ operators start them with this fingerprint.</p>
  <ActionForm
    :work="() => ask('publish', { address })"
    :action="office.address ? 'Note a new address' : 'Publish the charter'"
  >
    <TextField
      v-model="address"
      label="Ballot box’s address"
      hint="The one that voters will open, which goes on every card. From other machines it must start with https, so it needs a proxy with a certificate. Once published, the charter cannot be withdrawn."
    />
  </ActionForm>
</template>
