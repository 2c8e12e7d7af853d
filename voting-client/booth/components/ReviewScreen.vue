<script setup lang="ts">
import { at } from '#crypto-lib';
import { modelOf } from '#election';
import { describeLine, en } from '#election/wording';
import type { View } from '../flow.ts';

const { view } = defineProps<{ view: View }>();
defineEmits<{ change: [contest: number]; send: [] }>();
const words = en.booth.review;

/** The very lines that the voter will look for on the card. */
function lines(index: number): string[] {
  const contest = at(view.contests, index);
  return modelOf(contest)
    .linesOf(at(view.votes, index))
    .map(({ meaning }) => describeLine(en, contest, meaning));
}
</script>

<template>
  <h1 tabindex="-1">{{ words.heading }}</h1>
  <section
    v-for="(contest, index) in view.contests"
    :key="contest.id"
    class="summary"
    :aria-label="contest.title"
  >
    <div class="heading">
      <h2>{{ contest.title }}</h2>
      <button
        v-if="!view.sent"
        class="link"
        :aria-label="`${words.change}: ${contest.title}`"
        @click="$emit('change', index)"
      >
        {{ words.change }}
      </button>
    </div>
    <ul>
      <li v-for="line in lines(index)" :key="line">{{ line }}</li>
    </ul>
  </section>
  <p class="notice">{{ words.warning }}</p>
  <button :aria-disabled="view.busy" @click="$emit('send')">
    {{ view.busy ? en.booth.wait : words.action }}
  </button>
</template>
