<script setup lang="ts">
import { BLANK, markLimits, type ContestOf } from '#election';
import { en } from '#election/wording';
import { ref } from 'vue';
import { blankDraft, isChosenBlank, type Draft } from '../draft.ts';
import OptionBox from './OptionBox.vue';

const { contest } = defineProps<{ contest: ContestOf<'choice' | 'approval'> }>();
const draft = defineModel<Draft>({ required: true });
const words = en.booth.choose;
const { least, most } = markLimits(contest);
const radios = most === 1 ? 'mark' : undefined;
/** The candidate who was clicked when no mark was left. */
const refused = ref('');

function toggle(id: string): void {
  const others = radios ? [] : draft.value.marks.filter((mark) => mark !== id);
  const marks = !radios && draft.value.marks.includes(id) ? others : [...others, id];
  refused.value = marks.length > most ? id : '';
  if (!refused.value) draft.value = { marks };
}

function toggleBlank(): void {
  refused.value = '';
  draft.value = isChosenBlank(contest, draft.value) ? BLANK : blankDraft(contest);
}
</script>

<template>
  <fieldset aria-labelledby="contest" aria-describedby="instruction">
    <p id="instruction">{{ words.seats(contest.seats) }} {{ words.marks(least, most) }}</p>
    <template v-for="{ id, name, description } in contest.candidates" :key="id">
      <OptionBox
        :label="name"
        :description="description"
        :radios="radios"
        :checked="draft.marks.includes(id)"
        @toggle="toggle(id)"
      />
      <p v-if="refused === id" class="slip" role="alert">{{ words.full(most) }}</p>
    </template>
    <OptionBox
      class="apart"
      :label="en.lines.blank"
      :radios="radios"
      :checked="isChosenBlank(contest, draft)"
      @toggle="toggleBlank"
    />
    <p v-if="!radios" class="tally" role="status">{{ words.chosen(draft.marks.length, most) }}</p>
  </fieldset>
</template>
