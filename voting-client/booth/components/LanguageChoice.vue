<script setup lang="ts">
import { wordingFor } from '#election/wording';
import { speak, words } from '../language.ts';

defineProps<{ offered: readonly string[] }>();
</script>

<template>
  <select
    :aria-label="words.booth.languages"
    :value="words.language"
    @change="speak(offered, ($event.target as HTMLSelectElement).value)"
  >
    <option v-for="language in offered" :key="language" :value="language" :lang="language">
      {{ wordingFor(language).name }}
    </option>
  </select>
</template>
