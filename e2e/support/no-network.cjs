// Loaded before a build, so that every download fails as it does without a network.
globalThis.fetch = () => Promise.reject(new Error('there is no network'));
