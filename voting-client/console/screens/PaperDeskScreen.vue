<script setup lang="ts">
import { ANSWERS, named } from '#office/words';
import { ref, shallowRef } from 'vue';
import TextField from '../../common/TextField.vue';
import { ask, type Output } from '../api.ts';
import ActionForm from '../parts/ActionForm.vue';

const [one, many] = [ref(''), ref('')];
const answers = shallowRef<Output<'takePaperVotes'>>([]);

async function take(typed: string): Promise<void> {
  // An earlier "accept" must never stand under the next card.
  answers.value = [];
  answers.value = await ask('takePaperVotes', { numbers: typed.split('\n').filter((line) => line.trim()) });
  one.value = many.value = '';
}
</script>

<template>
  <p>
    Scan or type the number on the voter’s card. Put the paper vote in the urn only on “ACCEPT”: that card can
    then no longer vote online.
  </p>
  <ActionForm :work="() => take(one)" action="Check this card">
    <TextField v-model="one" label="Card number" class="code" spellcheck="false" />
  </ActionForm>
  <div role="status">
    <p
      v-for="({ number, answer, voter }, place) in answers"
      :key="place"
      :class="answer === 'accept' ? 'success' : 'problem'"
    >
      <strong>{{ ANSWERS[answer] }}</strong><br />{{ number }} {{ voter && named(voter) }}
    </p>
  </div>
  <details>
    <summary>Many at once</summary>
    <ActionForm :work="() => take(many)" action="Check them all"
      ><TextField v-model="many" label="Card numbers, one to a line" :lines="6"
    /></ActionForm>
  </details>
</template>
