<script setup lang="ts">
import type { Candidate } from '#election';
import { computed, ref, useTemplateRef } from 'vue';
import { keepFocus } from '../focus.ts';
import { matching, SEARCH_FROM } from '../search.ts';
import NameSearch from './NameSearch.vue';

/** `full` says why nobody can be added now, if so. */
const props = defineProps<{ candidates: readonly Candidate[]; action: string; full: string }>();
const emit = defineEmits<{ pick: [id: string] }>();
const list = useTemplateRef<HTMLElement>('list');
const sought = ref('');
const refused = ref('');

const shown = computed(() => matching(props.candidates, sought.value));

function pick(id: string, place: number): void {
  refused.value = props.full && id;
  if (!props.full) emit('pick', id);
  void keepFocus(
    () => [...(list.value?.querySelectorAll('button') ?? [])].slice(0, place + 1).at(-1) ?? list.value,
  );
}
</script>

<template>
  <NameSearch v-if="candidates.length >= SEARCH_FROM || sought" v-model="sought" :found="shown.length" />
  <ul ref="list" class="rows" tabindex="-1">
    <li v-for="({ id, name, description }, place) in shown" :key="id">
      <span class="name">
        {{ name }}
        <span v-if="description" class="hint prose">{{ description }}</span>
        <span v-if="full && refused === id" class="slip prose" role="alert">{{ full }}</span>
      </span>
      <button class="small" :aria-label="`${action}: ${name}`" @click="pick(id, place)">{{ action }}</button>
    </li>
  </ul>
</template>
