import { collectEntropy, EntropyPool } from '#crypto-lib/fortuna';
import { createApp } from 'vue';
import App from './App.vue';

const entropy = new EntropyPool(() => performance.now());
collectEntropy(entropy, window);

createApp(App, { entropy }).mount('#booth');
