// Stand-ins for the parts of a browser that the unit tests need.

// Node has its own `navigator` and `localStorage` in some versions, as getters.
export function setGlobals(values) {
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
  }
}

export function fakeStorage(items = {}) {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => (storage[key] = value),
    removeItem: (key) => delete storage[key],
  };
  const storage = Object.assign(Object.create(methods), items);
  return storage;
}

export const flushPromises = () => new Promise((resolve) => setImmediate(resolve));

// Advances a test's mocked clock in small steps, so that promises settle between timers.
export async function advance(test, milliseconds) {
  await flushPromises();
  for (let passed = 0; passed < milliseconds; passed += 100) {
    test.mock.timers.tick(100);
    await flushPromises();
  }
}
