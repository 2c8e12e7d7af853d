<script setup lang="ts">
import type { Candidate } from '#election';
import { en } from '#election/wording';
import { computed, ref, useTemplateRef } from 'vue';
import { keepFocus } from '../focus.ts';

const SEARCH_FROM = 12;

/** `full` says why nobody can be added now, if so. */
const props = defineProps<{ candidates: readonly Candidate[]; action: string; full: string }>();
const emit = defineEmits<{ pick: [id: string] }>();
const list = useTemplateRef<HTMLElement>('list');
const sought = ref('');
const refused = ref('');

const plain = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
const shown = computed(() => {
  const parts = plain(sought.value).split(/\s+/);
  return props.candidates.filter(({ name }) => parts.every((part) => plain(name).includes(part)));
});

function pick(id: string, place: number): void {
  refused.value = props.full && id;
  if (!props.full) emit('pick', id);
  void keepFocus(
    () => [...(list.value?.querySelectorAll('button') ?? [])].slice(0, place + 1).at(-1) ?? list.value,
  );
}
</script>

<template>
  <p v-if="candidates.length >= SEARCH_FROM || sought">
    <label for="search">{{ en.booth.choose.search }}</label>
    <input id="search" v-model="sought" class="search" type="search" autocomplete="off" spellcheck="false" />
  </p>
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
  <p v-if="sought && shown.length === 0" role="status">{{ en.booth.choose.found(0) }}</p>
</template>
