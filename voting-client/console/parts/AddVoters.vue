<script setup lang="ts">
import { computed, reactive, ref } from 'vue';
import TextField from '../../common/TextField.vue';
import { ask, type Output } from '../api.ts';
import { useAsked } from '../asked.ts';
import ActionForm from './ActionForm.vue';
import RollReader from './RollReader.vue';
import SelectField from './SelectField.vue';

const known = useAsked('roll');
const voter = reactive({ id: '', name: '', email: '', district: '', language: '', address: '' });
const anyway = ref(false);
const districts = computed(() => ({
  '': 'Choose one',
  ...Object.fromEntries((known.value?.districts ?? []).map(({ id, name }) => [id, name])),
}));
const told = (added: Output<'addVoters'>): string =>
  `Voters added: ${added.length}. Print or mail their cards.`;

async function add(): Promise<string> {
  return told(
    await ask('addVoter', {
      voter: { ...voter, address: voter.address.split('\n').filter(Boolean) },
      anyway: anyway.value,
    }),
  );
}
</script>

<template>
  <label class="option"
    ><input v-model="anyway" type="checkbox" /> Add them even if their name or address is on the roll
    already</label
  >
  <ActionForm :work="add" action="Add this voter">
    <div class="field-row">
      <TextField v-model="voter.id" label="Id" />
      <TextField v-model="voter.name" label="Name" />
      <TextField v-model="voter.email" label="Email (optional)" />
    </div>
    <SelectField
      v-if="(known?.districts.length ?? 0) > 1"
      v-model="voter.district"
      label="District"
      :options="districts"
    />
    <TextField v-model="voter.language" label="Language (optional)" hint="Such as fr." />
    <TextField v-model="voter.address" label="Postal address (optional)" :lines="3" />
  </ActionForm>
  <RollReader action="Add these voters" :take="(roll) => ask('addVoters', { roll, anyway }).then(told)" />
</template>
