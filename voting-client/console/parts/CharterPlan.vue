<script setup lang="ts">
import { ref } from 'vue';
import { ask } from '../api.ts';
import { useAsked } from '../asked.ts';
import ActionButton from './ActionButton.vue';
import FindingList from './FindingList.vue';
import SelectField from './SelectField.vue';

const { trustees } = defineProps<{ trustees: number }>();
const chosen = ref(String(Math.floor(trustees / 2) + 1));
const options = Object.fromEntries(
  Array.from({ length: trustees }, (_, index) => [index + 1, `Any ${index + 1} of ${trustees}`]),
);
const plan = (): { threshold: number } => ({ threshold: Number(chosen.value) });
const findings = useAsked('checkPlan', plan);
</script>

<template>
  <p>
    The charter fixes the ballot, the hours and the parties. Read what the preflight found before you sign it.
  </p>
  <SelectField v-model="chosen" label="Trustees that it takes to count" :options="options" />
  <FindingList :findings="findings" />
  <div v-if="findings" class="actions">
    <ActionButton :work="() => ask('signCharter', plan())">Sign the charter</ActionButton>
  </div>
</template>
