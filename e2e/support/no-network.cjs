// Loaded before a build, so that every download fails as it does without a network.
const { process } = globalThis;
const { Socket } = process.getBuiltinModule('node:net');
const { connect } = Socket.prototype;

Socket.prototype.connect = function (...args) {
  if (!args.flat()[0].port) return connect.apply(this, args);
  process.nextTick(() => this.destroy(new Error('there is no network')));
  return this;
};
