<script setup lang="ts">
import { at } from '#crypto-lib';
import { modelOf, type Contest } from '#election';
import { describeLine } from '#election/wording';
import { words } from '../language.ts';
import type { View } from '../view.ts';

const { view, contests } = defineProps<{ view: View; contests: readonly Contest[] }>();
defineEmits<{ change: [contest: number]; send: [] }>();

/** The very lines that the voter will look for on the card. */
function lines(index: number): string[] {
  const contest = at(contests, index);
  return modelOf(contest)
    .linesOf(at(view.votes, index))
    .map(({ meaning }) => describeLine(words, contest, meaning));
}
</script>

<template>
  <h1 tabindex="-1">{{ words.booth.review.heading }}</h1>
  <section v-for="(contest, index) in contests" :key="contest.id" class="summary" :aria-label="contest.title">
    <div class="heading">
      <h2>{{ contest.title }}</h2>
      <button
        v-if="!view.sent"
        class="link"
        :aria-label="`${words.booth.review.change}: ${contest.title}`"
        @click="$emit('change', index)"
      >
        {{ words.booth.review.change }}
      </button>
    </div>
    <ul>
      <li v-for="line in lines(index)" :key="line">{{ line }}</li>
    </ul>
  </section>
  <p class="notice">{{ words.booth.review.warning }}</p>
  <!-- The second half of a double click on the screen before must not fix the choices. -->
  <button :aria-disabled="view.busy" @click="$event.detail < 2 && $emit('send')">
    {{ view.busy ? words.booth.wait : words.booth.review.action }}
  </button>
</template>
