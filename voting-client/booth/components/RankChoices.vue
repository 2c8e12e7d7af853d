<script setup lang="ts">
import { BLANK, mostRanks, type ContestOf } from '#election';
import { en, nameOf } from '#election/wording';
import { computed, useTemplateRef } from 'vue';
import { blankDraft, isChosenBlank, type Draft } from '../draft.ts';
import { keepFocus } from '../focus.ts';
import CandidatePicker from './CandidatePicker.vue';
import OptionBox from './OptionBox.vue';

const { contest } = defineProps<{ contest: ContestOf<'ranked'> }>();
const draft = defineModel<Draft>({ required: true });
const words = en.booth.rank;
const most = mostRanks(contest);
const heading = useTemplateRef<HTMLElement>('heading');
const unranked = computed(() => contest.candidates.filter(({ id }) => !draft.value.marks.includes(id)));

/** Puts a candidate at this place, from 0, or with none takes them out. */
function move(id: string, place?: number): void {
  const marks = draft.value.marks.filter((mark) => mark !== id);
  if (place !== undefined) marks.splice(Math.max(place, 0), 0, id);
  draft.value = { marks };
  void keepFocus(() => heading.value);
}
</script>

<template>
  <p>{{ en.booth.choose.seats(contest.seats) }} {{ words.instruction(most) }}</p>
  <h2 ref="heading" tabindex="-1">{{ words.heading }}</h2>
  <p v-if="draft.marks.length === 0" class="hint">{{ words.empty }}</p>
  <ol class="rows chosen" :aria-label="words.heading">
    <li v-for="(id, place) in draft.marks" :key="id">
      <span class="name">{{ place + 1 }}. {{ nameOf(en, contest, id) }}</span>
      <span class="buttons">
        <button
          class="small"
          :aria-label="`${words.up}: ${nameOf(en, contest, id)}`"
          :aria-disabled="place === 0"
          @click="move(id, place - 1)"
        >
          ↑
        </button>
        <button
          class="small"
          :aria-label="`${words.down}: ${nameOf(en, contest, id)}`"
          :aria-disabled="place === draft.marks.length - 1"
          @click="move(id, place + 1)"
        >
          ↓
        </button>
        <button class="small" :aria-label="`${words.remove}: ${nameOf(en, contest, id)}`" @click="move(id)">
          {{ words.remove }}
        </button>
      </span>
    </li>
  </ol>
  <h2 v-if="unranked.length > 0">{{ words.candidates }}</h2>
  <CandidatePicker
    :candidates="unranked"
    :action="words.add"
    :full="draft.marks.length < most ? '' : en.booth.choose.full(most)"
    @pick="draft = { marks: [...draft.marks, $event] }"
  />
  <OptionBox
    class="apart"
    :label="en.lines.blank"
    :checked="isChosenBlank(contest, draft)"
    @toggle="draft = isChosenBlank(contest, draft) ? BLANK : blankDraft(contest)"
  />
  <p class="tally" role="status">{{ en.booth.choose.chosen(draft.marks.length, most) }}</p>
</template>
