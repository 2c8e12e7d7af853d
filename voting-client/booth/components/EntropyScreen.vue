<script setup lang="ts">
import { REQUIRED_BITS, type EntropyPool } from '#crypto-lib/fortuna';
import { onUnmounted, ref } from 'vue';
import { words } from '../language.ts';

const { entropy } = defineProps<{ entropy: EntropyPool }>();
const bits = ref(entropy.estimatedBits);
const timer = setInterval(() => (bits.value = entropy.estimatedBits), 100);
onUnmounted(() => clearInterval(timer));
</script>

<template>
  <h1 tabindex="-1">{{ words.booth.entropy.heading }}</h1>
  <p>{{ words.booth.entropy.text }}</p>
  <progress :value="bits" :max="REQUIRED_BITS" :aria-label="words.booth.entropy.label" />
</template>
