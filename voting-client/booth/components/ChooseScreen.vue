<script setup lang="ts">
import type { Contest, Vote } from '#election';
import { en } from '#election/wording';
import MarkChoices from './MarkChoices.vue';

defineProps<{ contest: Contest; vote: Vote; number: number; total: number }>();
defineEmits<{ change: [vote: Vote]; back: []; done: [] }>();
const words = en.booth;
</script>

<template>
  <h1 id="contest" tabindex="-1">{{ contest.title }}</h1>
  <p v-if="total > 1" class="hint">{{ words.choose.position(number, total) }}</p>
  <p v-if="contest.description" class="prose">{{ contest.description }}</p>
  <MarkChoices :contest="contest" :vote="vote" @change="$emit('change', $event)" />
  <div class="actions">
    <button @click="$emit('done')">{{ words.next }}</button>
    <button v-if="number > 1" class="secondary" @click="$emit('back')">{{ words.back }}</button>
  </div>
</template>
