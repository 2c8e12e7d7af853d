<script setup lang="ts">
import type { Contest, InForce } from '#election';
import { nameOf } from '#election/wording';
import { ref, watch } from 'vue';
import { lacking, type Draft } from '../draft.ts';
import { words } from '../language.ts';
import ListChoices from './ListChoices.vue';
import MarkChoices from './MarkChoices.vue';
import QuestionChoices from './QuestionChoices.vue';
import RankChoices from './RankChoices.vue';

const { contest } = defineProps<{ contest: Contest; inForce: InForce; number: number; total: number }>();
const emit = defineEmits<{ back: []; done: [] }>();
const draft = defineModel<Draft>({ required: true });
const slip = ref('');

function goOn(): void {
  slip.value = lacking(contest, draft.value);
  if (!slip.value) emit('done');
}

watch([draft, () => words.language], () => (slip.value = ''));
</script>

<template>
  <h1 id="contest" tabindex="-1">{{ contest.title }}</h1>
  <p v-if="total > 1" class="hint">{{ words.booth.choose.position(number, total) }}</p>
  <p v-if="contest.description" class="prose">{{ contest.description }}</p>
  <p v-if="inForce.annulled.has(contest.id)" class="notice prose">
    <strong>{{ words.booth.changes.annulled }}</strong>
    {{ inForce.annulled.get(contest.id) }}
  </p>
  <p v-for="id in inForce.withdrawn.get(contest.id)" :key="id" class="notice">
    {{ words.labelled(words.booth.changes.withdrawn, nameOf(words, contest, id)) }}
  </p>
  <QuestionChoices v-if="contest.type === 'referendum'" v-model="draft" :contest="contest" />
  <RankChoices v-else-if="contest.type === 'ranked'" v-model="draft" :contest="contest" />
  <ListChoices v-else-if="contest.type === 'list'" v-model="draft" :contest="contest" />
  <MarkChoices v-else v-model="draft" :contest="contest" />
  <p v-if="slip" class="slip" role="alert">{{ slip }}</p>
  <div class="actions">
    <button @click="goOn">{{ words.booth.next }}</button>
    <button v-if="number > 1" class="secondary" @click="$emit('back')">{{ words.booth.back }}</button>
  </div>
</template>
