<script setup lang="ts" generic="Kind extends 'start' | 'confirmation'">
import { keyLength, readKey, type TypedKey } from '#election';
import { en, type Wording } from '#election/wording';
import { ref, useTemplateRef } from 'vue';

const props = defineProps<{ kind: Kind; words: Wording['booth']['confirm']; busy: boolean }>();
const emit = defineEmits<{ done: [key: TypedKey<Kind>] }>();
const field = useTemplateRef<HTMLElement>('field');
const typed = ref('');
const slip = ref('');

function submit(): void {
  const read = readKey(props.kind, typed.value);
  slip.value = 'slip' in read ? en.booth.slips[read.slip](keyLength(props.kind)) : '';
  if ('key' in read) emit('done', read.key);
  else field.value?.focus();
}
</script>

<template>
  <h1 tabindex="-1">{{ words.heading }}</h1>
  <form novalidate @submit.prevent="submit">
    <label for="key">{{ en.labels[kind === 'start' ? 'startKey' : 'confirmationCode'] }}</label>
    <p id="key-hint" class="hint">{{ words.hint }}</p>
    <p id="key-slip" class="slip" aria-live="assertive">{{ slip }}</p>
    <!-- It has no name, so the key can never end up in an address. -->
    <input
      id="key"
      ref="field"
      v-model="typed"
      class="key"
      type="text"
      autocomplete="off"
      autocorrect="off"
      autocapitalize="characters"
      spellcheck="false"
      aria-describedby="key-hint key-slip"
      :aria-invalid="slip !== ''"
    />
    <div class="actions">
      <button :aria-disabled="busy">{{ busy ? en.booth.wait : words.action }}</button>
      <slot />
    </div>
  </form>
</template>
