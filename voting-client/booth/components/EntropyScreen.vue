<script setup lang="ts">
import { REQUIRED_BITS, type EntropyPool } from '#crypto-lib/fortuna';
import { en } from '#election/wording';
import { onUnmounted, ref } from 'vue';

const { entropy } = defineProps<{ entropy: EntropyPool }>();
const words = en.booth.entropy;
const bits = ref(entropy.estimatedBits);
const timer = setInterval(() => (bits.value = entropy.estimatedBits), 100);
onUnmounted(() => clearInterval(timer));
</script>

<template>
  <h1 tabindex="-1">{{ words.heading }}</h1>
  <p>{{ words.text }}</p>
  <progress :value="bits" :max="REQUIRED_BITS" :aria-label="words.label" />
</template>
