<script setup lang="ts">
import type { Contest } from '#election';
import { en } from '#election/wording';
import { ref, watch } from 'vue';
import { lacking, type Draft } from '../draft.ts';
import ListChoices from './ListChoices.vue';
import MarkChoices from './MarkChoices.vue';
import QuestionChoices from './QuestionChoices.vue';
import RankChoices from './RankChoices.vue';

const { contest } = defineProps<{ contest: Contest; number: number; total: number }>();
const emit = defineEmits<{ back: []; done: [] }>();
const draft = defineModel<Draft>({ required: true });
const words = en.booth;
const slip = ref('');

function goOn(): void {
  slip.value = lacking(contest, draft.value);
  if (!slip.value) emit('done');
}

watch(draft, () => (slip.value = ''));
</script>

<template>
  <h1 id="contest" tabindex="-1">{{ contest.title }}</h1>
  <p v-if="total > 1" class="hint">{{ words.choose.position(number, total) }}</p>
  <p v-if="contest.description" class="prose">{{ contest.description }}</p>
  <QuestionChoices v-if="contest.type === 'referendum'" v-model="draft" :contest="contest" />
  <RankChoices v-else-if="contest.type === 'ranked'" v-model="draft" :contest="contest" />
  <ListChoices v-else-if="contest.type === 'list'" v-model="draft" :contest="contest" />
  <MarkChoices v-else v-model="draft" :contest="contest" />
  <p v-if="slip" class="slip" role="alert">{{ slip }}</p>
  <div class="actions">
    <button @click="goOn">{{ words.next }}</button>
    <button v-if="number > 1" class="secondary" @click="$emit('back')">{{ words.back }}</button>
  </div>
</template>
