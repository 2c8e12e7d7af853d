<script setup lang="ts">
import { describeLine, en } from '#election/wording';
import type { View } from '../flow.ts';

defineProps<{ view: View }>();
defineEmits<{ match: []; differ: [] }>();
const words = en.booth.check;
</script>

<template>
  <h1 tabindex="-1">{{ words.heading }}</h1>
  <p v-if="view.resumed" class="notice">{{ view.sent ? words.discarded : words.resumed }}</p>
  <p>{{ words.text }}</p>
  <section
    v-for="(contest, index) in view.contests"
    :key="contest.id"
    class="summary"
    :aria-label="contest.title"
  >
    <h2>{{ contest.title }}</h2>
    <dl>
      <div v-for="({ meaning, code }, line) in view.codes[index]" :key="line">
        <dt>{{ describeLine(en, contest, meaning) }}</dt>
        <dd class="code">{{ code }}</dd>
      </div>
    </dl>
  </section>
  <div class="actions">
    <!-- The second half of a double click on the screen before is no answer. -->
    <button @click="$event.detail < 2 && $emit('match')">{{ words.match }}</button>
    <button class="secondary" @click="$emit('differ')">{{ words.differ }}</button>
  </div>
</template>
