<script setup lang="ts">
import { at } from '#crypto-lib';
import type { EntropyPool } from '#crypto-lib/fortuna';
import { en, inBlocks } from '#election/wording';
import { computed, nextTick, useTemplateRef, watch, watchEffect } from 'vue';
import CheckScreen from './components/CheckScreen.vue';
import ChooseScreen from './components/ChooseScreen.vue';
import EntropyScreen from './components/EntropyScreen.vue';
import KeyForm from './components/KeyForm.vue';
import ReviewScreen from './components/ReviewScreen.vue';
import { Flow, type Screen } from './flow.ts';

const STEPS: Record<Screen['name'], number> = {
  start: 1,
  entropy: 1,
  choose: 2,
  review: 2,
  check: 3,
  differ: 3,
  confirm: 4,
  finish: 5,
};

const { entropy } = defineProps<{ entropy: EntropyPool }>();
const words = en.booth;
const flow = new Flow(entropy);
const { view } = flow;
const main = useTemplateRef<HTMLElement>('main');
const step = computed(() => STEPS[view.screen.name]);
const terms = computed(() => view.election?.charter.terms);
const underWay = computed(() => step.value > 1 && step.value < 5);

watchEffect(() => {
  if (terms.value) document.title = terms.value.title;
});
// A screen reader starts again at the new heading, or at the problem.
watch([() => view.screen, () => view.problem], async () => {
  await nextTick();
  window.scrollTo(0, 0);
  main.value?.querySelector<HTMLElement>('.problem, h1')?.focus({ preventScroll: true });
});
window.addEventListener('beforeunload', (event) => {
  if (underWay.value) event.preventDefault();
});
</script>

<template>
  <header class="masthead">
    <p class="page">{{ terms?.title ?? '&nbsp;' }}</p>
  </header>
  <p v-if="underWay" class="status">
    <span class="page">{{ view.doubtful ? words.maybeCast(inBlocks(view.card)) : words.notCast }}</span>
  </p>
  <main ref="main" class="page" :aria-busy="view.busy">
    <div v-if="view.problem" class="problem" role="alert" tabindex="-1">
      <strong>{{ words.problem }}</strong>
      <p>{{ view.problem }}</p>
    </div>
    <p class="caption">{{ words.stepOf(step, at(en.steps, step - 1)) }}</p>

    <KeyForm
      v-if="view.screen.name === 'start'"
      kind="start"
      :words="words.start"
      :busy="view.busy"
      @done="flow.start($event)"
    />
    <EntropyScreen v-else-if="view.screen.name === 'entropy'" :entropy="entropy" />
    <ChooseScreen
      v-else-if="view.screen.name === 'choose'"
      :key="view.screen.contest"
      :contest="at(view.contests, view.screen.contest)"
      :model-value="at(view.votes, view.screen.contest)"
      :number="view.screen.contest + 1"
      :total="view.contests.length"
      @update:model-value="flow.choose(view.screen.contest, $event)"
      @back="flow.show({ name: 'choose', contest: view.screen.contest - 1 })"
      @done="flow.leave(view.screen.contest)"
    />
    <ReviewScreen
      v-else-if="view.screen.name === 'review'"
      :view="view"
      @change="flow.show({ name: 'choose', contest: $event })"
      @send="flow.send()"
    />
    <CheckScreen
      v-else-if="view.screen.name === 'check'"
      :view="view"
      @match="flow.show({ name: 'confirm' })"
      @differ="flow.show({ name: 'differ' })"
    />
    <template v-else-if="view.screen.name === 'differ'">
      <h1 tabindex="-1">{{ words.differ.heading }}</h1>
      <p>{{ words.differ.text }}</p>
      <p class="notice">{{ en.labelled(en.labels.contact, terms?.contact ?? '') }}</p>
      <button class="secondary" @click="flow.show({ name: 'check' })">{{ words.differ.again }}</button>
    </template>
    <KeyForm
      v-else-if="view.screen.name === 'confirm'"
      kind="confirmation"
      :words="words.confirm"
      :busy="view.busy"
      @done="flow.confirm($event)"
    >
      <button type="button" class="secondary" :disabled="view.busy" @click="flow.show({ name: 'check' })">
        {{ words.differ.again }}
      </button>
    </KeyForm>
    <template v-else-if="view.screen.name === 'finish'">
      <h1 tabindex="-1">{{ words.finish.heading }}</h1>
      <p v-if="view.resumed" class="problem" role="alert">
        {{ view.sent ? words.finish.discarded : words.finish.earlier }}
      </p>
      <p class="finalization code">{{ inBlocks(view.screen.finalizationCode) }}</p>
      <p>
        <strong>{{ words.finish.match }}</strong>
      </p>
      <p>{{ words.finish.differ }}</p>
      <p class="hint">{{ en.labels.number }} {{ inBlocks(view.card) }}</p>
    </template>
  </main>
  <footer v-if="view.election" class="page hint">
    <p>{{ en.labelled(en.labels.contact, view.election.charter.terms.contact) }}</p>
    <p>{{ en.labels.fingerprint }} {{ inBlocks(view.election.fingerprint) }}</p>
  </footer>
</template>
