<script setup lang="ts">
import { markable, mostMarks, type Contest, type Vote } from '#election';
import { en, nameOf } from '#election/wording';
import { computed, ref } from 'vue';

const { contest, vote } = defineProps<{ contest: Contest; vote: Vote }>();
const emit = defineEmits<{ change: [vote: Vote] }>();
const words = en.booth.choose;
const most = computed(() => mostMarks(contest));
/** The candidate who was clicked when no mark was left. */
const refused = ref('');

const instruction = computed(() => {
  if (contest.type === 'referendum') return words.one;
  const marks =
    most.value === 1 ? words.one : contest.type === 'approval' ? words.any : words.upTo(most.value);
  return `${words.seats(contest.seats)} ${marks}`;
});

function description(id: string): string | undefined {
  return contest.type === 'referendum'
    ? undefined
    : contest.candidates.find((candidate) => candidate.id === id)?.description;
}

function toggle(id: string, event: Event): void {
  const others = most.value === 1 ? [] : vote.marks.filter((mark) => mark !== id);
  const marks = most.value > 1 && vote.marks.includes(id) ? others : [...others, id];
  refused.value = marks.length > most.value ? id : '';
  if (refused.value) (event.target as HTMLInputElement).checked = false;
  else emit('change', { marks });
}
</script>

<template>
  <fieldset aria-labelledby="contest" aria-describedby="instruction">
    <p id="instruction">{{ instruction }}</p>
    <template v-for="id in markable(contest)" :key="id">
      <label class="option">
        <input
          :type="most === 1 ? 'radio' : 'checkbox'"
          name="mark"
          :checked="vote.marks.includes(id)"
          @change="toggle(id, $event)"
        />
        <span>
          {{ nameOf(en, contest, id) }}
          <span v-if="description(id)" class="hint prose">{{ description(id) }}</span>
        </span>
      </label>
      <p v-if="refused === id" class="slip" role="alert">{{ words.full(most) }}</p>
    </template>
    <label v-if="most === 1" class="option">
      <input
        type="radio"
        name="mark"
        :checked="vote.marks.length === 0"
        @change="emit('change', { marks: [] })"
      />
      <span>{{ en.lines.blank }}</span>
    </label>
    <p v-else class="tally" role="status">{{ words.chosen(vote.marks.length, most) }}</p>
  </fieldset>
</template>
